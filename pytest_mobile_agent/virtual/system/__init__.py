"""What is on every Android screen without belonging to an app."""
