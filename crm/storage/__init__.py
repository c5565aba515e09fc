"""Where files are kept: the media folder, or an S3 bucket. Nothing outside this package may assume a path."""
