"""Why messages are failing: findings, worst first."""
