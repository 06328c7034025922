module example.com/rawplus

go 1.26
