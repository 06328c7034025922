// Package store has tests of both kinds, and lacks the import that its fixes need.
package store

import "fmt"

// Item returns the address of an item.
func Item(title, colour string) string {
	return fmt.Sprintf("https://shop.example/item?title=%s&colour=%s", title, colour)
}

// Count holds only a number.
func Count(n int) string {
	return fmt.Sprintf("https://shop.example/items?limit=%d", n)
}
