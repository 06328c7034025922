module example.com/badliteral

go 1.26
