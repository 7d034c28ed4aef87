-- One database and one owner each for Winnow and Airflow. Run once, with psql 15 or later, as a superuser.
\getenv winnow_password WINNOW_DATABASE_PASSWORD
\getenv airflow_password AIRFLOW_DATABASE_PASSWORD

-- Winnow makes the read-only role for staff queries itself.
CREATE ROLE winnow LOGIN CREATEROLE PASSWORD :'winnow_password';
CREATE DATABASE winnow OWNER winnow ENCODING 'UTF8' LOCALE 'C.UTF-8' TEMPLATE template0;
REVOKE TEMPORARY ON DATABASE winnow FROM PUBLIC;

CREATE ROLE airflow LOGIN PASSWORD :'airflow_password';
CREATE DATABASE airflow OWNER airflow ENCODING 'UTF8' LOCALE 'C.UTF-8' TEMPLATE template0;
REVOKE ALL ON DATABASE airflow FROM PUBLIC;
