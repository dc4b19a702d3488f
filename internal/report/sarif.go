package report

import (
	"cmp"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/oclsim/oclsim/plugins"
)

// The part of SARIF 2.1.0 that a report fills in.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		ColumnKind  string            `json:"columnKind"`
		Results     []sarifResult     `json:"results"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID               string    `json:"id"`
		ShortDescription sarifText `json:"shortDescription"`
	}
	sarifInvocation struct {
		ExecutionSuccessful bool    `json:"executionSuccessful"`
		Properties          Summary `json:"properties"`
	}
	sarifResult struct {
		RuleID           string          `json:"ruleId"`
		RuleIndex        int             `json:"ruleIndex"`
		Level            string          `json:"level"`
		Message          sarifText       `json:"message"`
		Locations        []sarifLocation `json:"locations,omitempty"`
		RelatedLocations []sarifLocation `json:"relatedLocations,omitempty"`
		OccurrenceCount  int64           `json:"occurrenceCount"`
	}
	sarifLocation struct {
		ID       int            `json:"id,omitempty"`
		Physical sarifPhysical  `json:"physicalLocation,omitzero"`
		Logical  []sarifLogical `json:"logicalLocations,omitempty"`
		Message  sarifText      `json:"message,omitzero"`
	}
	sarifPhysical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region struct {
			StartLine   int `json:"startLine"`
			StartColumn int `json:"startColumn,omitempty"`
		} `json:"region,omitzero"`
	}
	sarifLogical struct {
		Name string `json:"name"`
		Kind string `json:"kind"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
)

func (r Report) sarif(version string) sarifLog {
	run := sarifRun{
		Invocations: []sarifInvocation{{ExecutionSuccessful: r.Summary.Stopped == "", Properties: r.Summary}},
		ColumnKind:  "unicodeCodePoints",
		Results:     []sarifResult{},
	}
	rules := []sarifRule{}
	for _, f := range r.Findings {
		result := newSARIFResult(f)
		result.RuleIndex = slices.IndexFunc(rules, func(rule sarifRule) bool { return rule.ID == result.RuleID })
		if result.RuleIndex < 0 {
			result.RuleIndex = len(rules)
			rules = append(rules, sarifRule{result.RuleID, sarifText{describeKind(f.Kind)}})
		}
		run.Results = append(run.Results, result)
	}
	run.Tool.Driver = sarifDriver{Name: "oclsim", Version: version, Rules: rules}
	return sarifLog{
		Schema:  "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
		Version: "2.1.0",
		Runs:    []sarifRun{run},
	}
}

func newSARIFResult(f plugins.Finding) sarifResult {
	lines := []string{f.Message}
	for _, d := range details(f) {
		lines = append(lines, d.name+": "+d.text)
	}
	result := sarifResult{
		RuleID:          string(f.Kind),
		Level:           "error",
		Message:         sarifMessage(strings.Join(lines, "\n")),
		OccurrenceCount: f.Count,
	}
	for i, l := range f.Locations {
		if i == 0 {
			result.Locations = []sarifLocation{newSARIFLocation(l, 0, l.Label)}
			continue
		}
		message := cmp.Or(l.Message, roleMessage(l))
		if l.Label != "" {
			message += ": " + l.Label
		}
		result.RelatedLocations = append(result.RelatedLocations, newSARIFLocation(l, i, message))
	}
	return result
}

func newSARIFLocation(l plugins.Location, id int, message string) sarifLocation {
	location := sarifLocation{ID: id, Message: sarifMessage(message)}
	if l.Function != "" {
		location.Logical = []sarifLogical{{l.Function, "function"}}
	}
	if l.File == "" {
		return location
	}
	location.Physical.Artifact.URI = fileURI(l.File)
	if l.Line > 0 {
		column := l.Column
		if column > 0 && column <= len(l.Source) {
			column = utf8.RuneCountInString(l.Source[:column-1]) + 1
		}
		location.Physical.Region.StartLine = l.Line
		location.Physical.Region.StartColumn = column
	}
	return location
}

// sarifMessage keeps text literal: braces would be placeholders (SARIF 3.11.5), and "[a](b)" a
// link (3.11.6).
func sarifMessage(text string) sarifText {
	return sarifText{strings.NewReplacer("{", "{{", "}", "}}", "](", `\](`).Replace(text)}
}

// fileURI is relative for a file under the working directory, as code-scanning services want.
func fileURI(file string) string {
	if here, err := os.Getwd(); err == nil && filepath.IsAbs(file) {
		if relative, err := filepath.Rel(here, file); err == nil && filepath.IsLocal(relative) {
			file = relative
		}
	}
	uri := url.URL{Path: filepath.ToSlash(filepath.Clean(file))}
	if filepath.IsAbs(file) {
		uri.Scheme = "file"
		uri.Path = "/" + strings.TrimPrefix(uri.Path, "/")
	}
	return uri.String()
}
