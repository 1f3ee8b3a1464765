#!/bin/sh
# Runs on every `docker compose up`. Each step leaves an existing database, and a newer schema version, as it is.
set -eu

set_up() {
  tool="temporal-sql-tool --plugin postgres12 --ep postgres -p 5432 -u countersign --db $1"
  $tool create
  $tool setup-schema -v 0.0
  $tool update-schema -d "/etc/temporal/schema/postgresql/v12/$2/versioned"
}

set_up temporal temporal
set_up temporal_visibility visibility
