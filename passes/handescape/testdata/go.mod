module example.com/handescape

go 1.26
