// Package links has helpers that other packages know only through facts.
package links

import "net/url"

// Escape prepares a query value.
func Escape(text string) string {
	return url.QueryEscape(text)
}

// Search returns the address of a search, up to its last value.
func Search() string {
	return "https://shop.example/search?q="
}

// Help returns the address of a help topic.
func Help(topic string) string {
	return "https://shop.example/help?topic=" + topic
}
