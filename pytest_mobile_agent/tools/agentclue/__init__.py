"""The trajectory and judgement files that AgentCLUE-Mobile publishes."""
