// Package shop is a small client with three URL bugs for urllint to find.
package shop

import (
	"fmt"
	"net/http"
	"net/url"
)

// A Client calls the shop's API.
type Client struct{ Base string }

func (c *Client) get(route string) (*http.Response, error) {
	return http.Get(c.Base + route)
}

// Invite mails an invitation.
func (c *Client) Invite(email string) (*http.Response, error) {
	return c.get(fmt.Sprintf("/invite?to=%s", email))
}

// Product looks a product up by its name.
func (c *Client) Product(name string) (*http.Response, error) {
	return c.get("/products/" + url.QueryEscape(name))
}

// Search finds products.
func (c *Client) Search(term string) (*http.Response, error) {
	query := url.Values{}
	query.Set("q", url.QueryEscape(term))
	return c.get("/search?" + query.Encode())
}
