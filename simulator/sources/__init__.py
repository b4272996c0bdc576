"""Every source of cases: scenario files, tables and public benchmarks. Each gives the same `Case`."""
