package urlcodec

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/urllint/urllint/internal/printable"
	"github.com/urllint/urllint/internal/urlcodec/inspect"
)

type inspection inspect.Report

func inspectURL(input string, _ options) (result, error) {
	if strings.TrimSpace(input) == "" {
		return nil, errors.New("the URL is empty")
	}
	return inspection(inspect.URL(input)), nil
}

func (r inspection) text(bool) string {
	var rows table
	addIfPresent := func(label, text string) {
		if text != "" {
			rows = append(rows, []string{label, text})
		}
	}
	addIfPresent("scheme", r.Scheme)
	addIfPresent("user", formatPart(r.User))
	addIfPresent("password", formatPart(r.Password))
	addIfPresent("host", formatPart(r.Host))
	addIfPresent("port", r.Port)
	for i, segment := range r.Segments {
		rows = append(rows, []string{fmt.Sprintf("segment %d", i+1), formatPart(&segment)})
	}
	for i, pair := range r.Query {
		text := formatPart(&pair.Key)
		if pair.Value != nil {
			text += " = " + formatPart(pair.Value)
		}
		rows = append(rows, []string{fmt.Sprintf("query %d", i+1), text})
	}
	addIfPresent("fragment", formatPart(r.Fragment))

	lines := []string{rows.String()}
	if len(r.Notes) > 0 {
		lines = append(lines, "")
	}
	for _, note := range r.Notes {
		lines = append(lines, fmt.Sprintf("%s: %s (%s)", note.Where, printable.Text(note.Message), note.Kind))
	}
	return strings.Join(lines, "\n")
}

// formatPart quotes text, so that spaces show and nothing in it can pass for another row.
func formatPart(part *inspect.Part) string {
	switch {
	case part == nil:
		return ""
	case part.Hidden:
		return "(hidden)"
	case part.Decoded == nil:
		return strconv.Quote(part.Raw) + " (not decoded)"
	}
	var indented bytes.Buffer
	if json.Indent(&indented, bytes.TrimSpace(part.JSON), "", "  ") == nil {
		return printable.JSON(indented.String())
	}
	return strconv.Quote(*part.Decoded)
}
