package store_test

import "example.com/shop/app"

// This makes the go command compile app again, against store with its tests.
var _ = app.Find
