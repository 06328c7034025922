// Package app imports the other packages.
package app

import (
	"net/url"

	"example.com/shop/links"
	"example.com/shop/store"
)

// First is the address of the first page of items.
var First = store.Count(10)

// Find is right only if links.Escape is known to escape.
func Find(text string) string {
	return "https://shop.example/find?q=" + links.Escape(text)
}

// Twice is wrong only if links.Escape is known to escape.
func Twice(text string) string {
	query := url.Values{}
	query.Set("q", links.Escape(text))
	return "https://shop.example/find?" + query.Encode()
}

// Raw is wrong only if links.Search is known to end in a query.
func Raw(text string) string {
	return links.Search() + text
}

// Swapped uses the escaper for paths.
func Swapped(text string) string {
	return "https://shop.example/find?q=" + url.PathEscape(text)
}
