"""What it takes to run the product on one machine: its data folder, its PostgreSQL and its processes."""
