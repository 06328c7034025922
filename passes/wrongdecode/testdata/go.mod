module example.com/wrongdecode

go 1.26
