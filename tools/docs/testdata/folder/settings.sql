set hive.exec.reducers.bytes.per.reducer=100000000;
