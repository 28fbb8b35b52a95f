"""The thin layer over the dbt project: build it when it is due, refresh, and check."""
