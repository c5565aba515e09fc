"""What waits for a person after a restore, since it may have been sent after the backup was made."""
