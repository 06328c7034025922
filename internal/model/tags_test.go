package model

import (
	"reflect"
	"testing"
)

func TestTagRestricts(t *testing.T) {
	for tag, want := range map[reflect.StructTag]bool{
		`binding:"required,uuid4"`:   true,
		`validate:"oneof=a b"`:       true,
		`enum:"a,b"`:                 true,
		`validate:"alphanumunicode"`: false,
		`validate:"oneof=a|email"`:   false,
		`validate:"required"`:        false,
		`json:"oneof"`:               false,
	} {
		if got := TagRestricts(tag); got != want {
			t.Errorf("TagRestricts(%s) = %v, want %v", tag, got, want)
		}
	}
}

func TestAConvertedNumberIsNoFreeText(t *testing.T) {
	for name, want := range map[string]Purpose{"IntToString": Sanitizes, "Int64Str": Sanitizes, "ToString": NoPurpose} {
		if got := PurposeOf(name); got != want {
			t.Errorf("PurposeOf(%s) = %v, want %v", name, got, want)
		}
	}
}
