"""Running Winnow unattended: Airflow, pods, alerts, records of runs and backups."""
