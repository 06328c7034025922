module example.com/wrongescape

go 1.26
