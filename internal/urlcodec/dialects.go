package urlcodec

import "github.com/urllint/urllint/codec"

type dialectList []dialectSummary

type dialectSummary struct {
	Name   string `json:"name"`
	Origin string `json:"origin"`
	Space  string `json:"space"`
	Keeps  string `json:"keeps"` // besides letters and digits
}

func listDialects(string, options) (result, error) {
	var list dialectList
	for _, dialect := range codec.Dialects() {
		punctuation := dialect.Keeps().Without(codec.Alphanumeric())
		var keeps []byte
		for b := range byte(128) {
			if punctuation.Has(b) {
				keeps = append(keeps, b)
			}
		}
		list = append(list, dialectSummary{dialect.String(), dialect.Origin(), dialect.Encode(" "), string(keeps)})
	}
	return list, nil
}

func (list dialectList) text(bool) string {
	rows := table{{"DIALECT", "ORIGIN", "SPACE", "KEEPS, BESIDES LETTERS AND DIGITS"}}
	for _, d := range list {
		rows = append(rows, []string{d.Name, d.Origin, d.Space, d.Keeps})
	}
	return rows.String()
}
