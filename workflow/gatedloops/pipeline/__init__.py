"""From settings to jobs, and what runs each job."""
