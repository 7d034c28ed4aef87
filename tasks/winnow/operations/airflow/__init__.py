"""Nightly operation under Airflow. What starts the services, and what a task runs, does not import it."""
