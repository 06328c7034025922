package defaults

import (
	"encoding/base64"
	"fmt"
	"net/url"
	"strings"
	"time"
)

func Values(email, phone string, raw []byte, t time.Time, amount float64) []string {
	return []string{
		"https://h/?to=" + email,                                 // want `email is not escaped in query value "to": "a\+b@x" arrives as "a b@x"`
		"https://h/?call=" + phone,                               // want `phone is not escaped in query value "call": "\+15550100" arrives as " 15550100"`
		"https://h/?b=" + base64.StdEncoding.EncodeToString(raw), // want `"ab\+c" arrives as "ab c"`
		"https://h/?t=" + t.Format(time.RFC3339),                 // want `"2030-01-02T15:04:05\+02:00" arrives as "2030-01-02T15:04:05 02:00"`
		"https://h/?t=" + t.UTC().Format("15:04-0700"),           // want `"13:04\+0000" arrives as "13:04 0000"`
		fmt.Sprintf("https://h/?n=%v", amount),                   // want `"1e\+06" arrives as "1e 06"`
		fmt.Sprintf("https://h/?n=%e", amount),                   // want `amount is not escaped`
	}
}

func Harmless(term string, raw []byte, t time.Time, amount float64) []string {
	urlSafe := strings.NewReplacer("+", "-", "/", "_").Replace(base64.StdEncoding.EncodeToString(raw))
	return []string{
		"https://h/?q=is:open+is:pr+" + url.QueryEscape(term),
		"https://h/a+b?b=" + urlSafe + "&t=" + t.Format(time.DateOnly),
		fmt.Sprintf("https://h/?n=%f", amount),
		url.Values{"type": {"application/ld+json"}, "q": {"C++"}}.Encode(),
	}
}
