# Running this file, or its folder, is the same as: turnsim run routing.csv --with world.yaml
include: world.yaml
cases: {$table: routing.csv}
