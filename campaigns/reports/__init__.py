"""What campaigns achieved and cost."""
