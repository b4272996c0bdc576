# Each row of the table is a case. The same with no such file: turnsim run routing.csv --with world.yaml
include: world.yaml
cases:
  - $table: routing.csv
