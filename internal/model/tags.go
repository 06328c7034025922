package model

import (
	"reflect"
	"slices"
	"strings"
)

// Rules of go-playground/validator, which gin's binding uses too, that leave nothing to escape.
var safeRules = set("oneof alpha alphanum number hexadecimal boolean uuid uuid3 uuid4 uuid5 ulid md5 sha256 mongodb")

// TagRestricts reports whether a field's tag makes the library that fills it accept only listed or plain values.
func TagRestricts(tag reflect.StructTag) bool {
	if tag.Get("choice") != "" || tag.Get("enum") != "" { // go-flags and kong
		return true
	}
	return slices.ContainsFunc(strings.Split(tag.Get("validate")+","+tag.Get("binding"), ","), func(rule string) bool {
		name, _, _ := strings.Cut(rule, "=")
		return safeRules[name] && !strings.Contains(rule, "|")
	})
}

// StructEncoder is the API that makes a query of the fields for which TagEncodes holds.
const StructEncoder = "github.com/google/go-querystring/query.Values"

// TagEncodes reports whether a field's tag makes it a query value that go-querystring encodes.
func TagEncodes(tag reflect.StructTag) bool {
	key := tag.Get("url")
	return key != "" && key != "-"
}
