# Named agents and judges, and settings for phones. `pma schema --profiles` prints every key.
# API keys come only from the environment: MOBILE_AGENT_API_KEY, MOBILE_JUDGE_API_KEY, or the
# variable that `api_key_env` names. A local server needs none.

agents:
  # pytest --agent=local
  local:
    use: vlm
    base_url: http://localhost:8000/v1
    model: Qwen/Qwen3-VL-8B-Instruct
    # token_prices: {prompt: 0.2, completion: 0.8}   # for a million tokens
  # mine:
  #   use: my_agent:MyAgent        # other keys are passed to it as keyword arguments

judges:
  # pytest --agent=local --judge=strict
  strict:
    use: vlm
    base_url: http://localhost:8001/v1
    model: Qwen/Qwen3-VL-32B-Instruct

phones:
  # R5CT1234:
  #   settle_quiet_ms: 500
  #   vars: {group: Test group 1}   # fills {group} in tasks

guards:
  # forbid: [pay]

apps:
  # My Bank: com.example.bank
