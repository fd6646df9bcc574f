"""What people read: failure messages, the closing table and the replay."""
