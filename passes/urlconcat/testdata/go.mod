module example.com/urlconcat

go 1.26
