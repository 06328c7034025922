package report

import (
	"io"
	"net/url"
	"strings"
	"unicode/utf16"

	"github.com/urllint/urllint/internal/project"
)

// These types are the part of SARIF 2.1.0 that we write.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool        sarifTool         `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		ColumnKind  string            `json:"columnKind"`
		Results     []sarifResult     `json:"results"`
	}
	sarifTool struct {
		Driver sarifDriver `json:"driver"`
	}
	sarifDriver struct {
		Name           string      `json:"name"`
		Version        string      `json:"version"`
		InformationURI string      `json:"informationUri"`
		Rules          []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID               string       `json:"id"`
		ShortDescription sarifMessage `json:"shortDescription"`
		FullDescription  sarifMessage `json:"fullDescription"`
		Help             sarifMessage `json:"help"`
		HelpURI          string       `json:"helpUri"`
	}
	sarifMessage struct {
		Text     string `json:"text"`
		Markdown string `json:"markdown,omitempty"`
	}
	sarifInvocation struct {
		ExecutionSuccessful bool                `json:"executionSuccessful"`
		Notifications       []sarifNotification `json:"toolExecutionNotifications,omitempty"`
	}
	sarifNotification struct {
		Level   string       `json:"level"`
		Message sarifMessage `json:"message"`
	}
	sarifResult struct {
		RuleID    string          `json:"ruleId"`
		RuleIndex int             `json:"ruleIndex"`
		Level     string          `json:"level"`
		Message   sarifMessage    `json:"message"`
		Locations []sarifLocation `json:"locations"`
		Fixes     []sarifFix      `json:"fixes,omitempty"`
	}
	sarifLocation struct {
		Physical sarifPhysicalLocation `json:"physicalLocation"`
	}
	sarifPhysicalLocation struct {
		Artifact sarifArtifact `json:"artifactLocation"`
		Region   sarifRegion   `json:"region"`
	}
	sarifArtifact struct {
		URI string `json:"uri"`
	}
	sarifRegion struct {
		StartLine   int `json:"startLine"`
		StartColumn int `json:"startColumn"`
		EndLine     int `json:"endLine"`
		EndColumn   int `json:"endColumn"`
	}
	sarifFix struct {
		Description sarifMessage  `json:"description"`
		Changes     []sarifChange `json:"artifactChanges"`
	}
	sarifChange struct {
		Artifact     sarifArtifact      `json:"artifactLocation"`
		Replacements []sarifReplacement `json:"replacements"`
	}
	sarifReplacement struct {
		Deleted  sarifRegion  `json:"deletedRegion"`
		Inserted sarifContent `json:"insertedContent"`
	}
	sarifContent struct {
		Text string `json:"text"`
	}
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

// writeSARIF leaves out fingerprints: GitHub's upload action adds the only kind that it reads.
func (r *Report) writeSARIF(w io.Writer) error {
	driver := sarifDriver{Name: "urllint", Version: r.Version, InformationURI: r.Home, Rules: []sarifRule{}}
	for _, rule := range r.Rules {
		summary := plainMessage(rule.Summary)
		help := sarifMessage{Text: rule.Help, Markdown: rule.Help}
		driver.Rules = append(driver.Rules, sarifRule{rule.Check, summary, summary, help, rule.URL})
	}
	invocation := sarifInvocation{ExecutionSuccessful: len(r.Problems) == 0}
	for _, problem := range r.Problems {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{"error", plainMessage(problem)})
	}
	results := make([]sarifResult, len(r.Findings))
	for i, f := range r.Findings {
		results[i] = r.sarifResult(f)
	}
	run := sarifRun{sarifTool{driver}, []sarifInvocation{invocation}, "utf16CodeUnits", results}
	return encodeJSON(w, sarifLog{sarifSchema, "2.1.0", []sarifRun{run}}, "  ")
}

func (r *Report) sarifResult(f Finding) sarifResult {
	path := project.Rel(project.Resolve(r.Repository), project.Resolve(f.Path))
	artifact := sarifArtifact{(&url.URL{Path: path}).String()}
	result := sarifResult{
		RuleID:    f.Check,
		RuleIndex: r.ruleIndex(f.Check),
		Level:     "warning",
		Message:   plainMessage(f.Message),
		Locations: []sarifLocation{{sarifPhysicalLocation{artifact, r.sarifRegion(f.Path, f.Start, f.End)}}},
	}
	if r.attaches(f) {
		change := sarifChange{Artifact: artifact}
		for _, edit := range f.Fix.allEdits() {
			replacement := sarifReplacement{r.sarifRegion(f.Path, edit.Start, edit.End), sarifContent{edit.Text}}
			change.Replacements = append(change.Replacements, replacement)
		}
		result.Fixes = []sarifFix{{plainMessage(f.Fix.Title), []sarifChange{change}}}
	}
	return result
}

func (r *Report) sarifRegion(path string, start, end Point) sarifRegion {
	column := func(p Point) int { return 1 + len(utf16.Encode([]rune(r.sources.before(path, p)))) }
	return sarifRegion{start.Line, column(start), end.Line, column(end)}
}

var sarifPlaceholders = strings.NewReplacer("{", "{{", "}", "}}")

// plainMessage keeps text from being read as a {0} placeholder or a [text](target) link.
func plainMessage(text string) sarifMessage {
	if strings.Contains(text, "](") {
		text = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)
	}
	return sarifMessage{Text: sarifPlaceholders.Replace(text)}
}
