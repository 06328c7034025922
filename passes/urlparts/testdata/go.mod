module example.com/urlparts

go 1.26
