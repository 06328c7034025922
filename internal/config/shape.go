package config

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/urllint/urllint/internal/spelling"
)

var documentType = reflect.TypeFor[document]()

// A lineError is an error that belongs to a line of the file.
type lineError struct {
	error
	line int
}

func errorAt(node *yaml.Node, err error) error { return &lineError{err, node.Line} }

var kindNames = map[reflect.Kind]string{
	reflect.Struct: "a mapping of keys to values",
	reflect.Slice:  "a list",
	reflect.Bool:   "true or false",
	reflect.Int:    "a whole number",
	reflect.String: "text",
}

// checkShape tells where node does not fit typ, in the user's terms.
// The YAML library's own errors speak of Go types and suggest nothing.
func checkShape(node *yaml.Node, what string, typ reflect.Type) error {
	switch kind := typ.Kind(); {
	case node.Alias != nil:
		return checkShape(node.Alias, what, typ)
	case isNull(node):
		return nil
	case kind == reflect.Struct && node.Kind == yaml.MappingNode:
		return checkKeys(node, typ)
	case kind == reflect.Slice && node.Kind == yaml.SequenceNode:
		for _, item := range node.Content {
			if isNull(item) {
				return errorAt(item, fmt.Errorf("%s has an empty entry", what))
			}
			if err := checkShape(item, "each entry of "+what, typ.Elem()); err != nil {
				return err
			}
		}
		return nil
	case node.Decode(reflect.New(typ).Interface()) != nil, kind == reflect.Int && node.ShortTag() != "!!int":
		return errorAt(node, fmt.Errorf("%s must be %s", what, kindNames[kind]))
	}
	return nil
}

func checkKeys(mapping *yaml.Node, typ reflect.Type) error {
	fields := make(map[string]reflect.Type)
	for _, field := range reflect.VisibleFields(typ) {
		if key, _, _ := strings.Cut(field.Tag.Get("yaml"), ","); key != "" && key != "-" {
			fields[key] = field.Type
		}
	}
	seen := make(map[string]bool)
	for pair := range slices.Chunk(mapping.Content, 2) {
		key, value := pair[0], pair[1]
		if err := spelling.Check("key", key.Value, slices.Sorted(maps.Keys(fields))); err != nil {
			return errorAt(key, err)
		}
		if seen[key.Value] {
			return errorAt(key, fmt.Errorf("key %q is given twice", key.Value))
		}
		seen[key.Value] = true
		if err := checkShape(value, key.Value, fields[key.Value]); err != nil {
			return err
		}
	}
	return nil
}

func isNull(node *yaml.Node) bool { return node.ShortTag() == "!!null" }

// child returns the value of a key in a mapping, or of an index in a list, or nil.
func child(node *yaml.Node, step string) *yaml.Node {
	for i, item := range node.Content {
		switch {
		case node.Kind == yaml.SequenceNode && strconv.Itoa(i) == step:
			return item
		case node.Kind == yaml.MappingNode && i%2 == 0 && item.Value == step:
			return node.Content[i+1]
		}
	}
	return nil
}
