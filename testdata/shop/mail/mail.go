// Package mail has findings that are silenced, and one that is not.
package mail

import "encoding/base64"

// Confirm returns the link that confirms an address.
func Confirm(token []byte) string {
	return "https://shop.example/confirm?token=" + base64.StdEncoding.EncodeToString(token)
}

// Filter hands its text to the server as it is.
func Filter(text string) string {
	//urllint:ignore urlconcat the server takes search operators verbatim
	return "https://shop.example/mail?filter=" + text
}

// Sort hands its text to the server as it is.
func Sort(text string) string {
	return "https://shop.example/mail?sort=" + text //nolint:urllint // as in Filter
}

// Inbox has an ignore comment that has outlived its finding.
func Inbox() string {
	return "https://shop.example/mail" //urllint:ignore urlconcat it once had a query
}
