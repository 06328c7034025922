module example.com/doubleescape

go 1.26
