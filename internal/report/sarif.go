package report

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/plugins"
)

// The part of SARIF 2.1.0 that a report fills in. It has all that GitHub's code scanning requires.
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
		FullDescription  sarifText `json:"fullDescription"`
		Help             sarifText `json:"help"`
		Default          struct {
			Level string `json:"level"`
		} `json:"defaultConfiguration"`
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
		Locations        []sarifLocation `json:"locations"`
		RelatedLocations []sarifLocation `json:"relatedLocations,omitempty"`
		OccurrenceCount  int64           `json:"occurrenceCount"`
		Fingerprints     struct {
			Line string `json:"primaryLocationLineHash"`
		} `json:"partialFingerprints"`
	}
	sarifLocation struct {
		ID       int            `json:"id,omitempty"`
		Physical sarifPhysical  `json:"physicalLocation"`
		Logical  []sarifLogical `json:"logicalLocations,omitempty"`
		Message  sarifText      `json:"message,omitzero"`
	}
	sarifPhysical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region sarifRegion `json:"region"`
	}
	sarifRegion struct {
		StartLine   int `json:"startLine"`
		StartColumn int `json:"startColumn"`
		EndLine     int `json:"endLine"`
		EndColumn   int `json:"endColumn"`
	}
	sarifLogical struct {
		Name string `json:"name"`
		Kind string `json:"kind"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
)

const (
	// noSourceFile stands in for the file of a place that has none. GitHub refuses a whole report otherwise.
	noSourceFile = "no-source-file"
	// maxRelated is as many locations as GitHub shows for a result.
	maxRelated = 100
)

func (r Report) sarif(version string) sarifLog {
	successful := r.Summary.Stopped == "" && r.Summary.FailedBuilds == 0 && !r.Summary.LacksAskedOrders()
	run := sarifRun{
		Invocations: []sarifInvocation{{ExecutionSuccessful: successful, Properties: r.Summary}},
		ColumnKind:  "unicodeCodePoints",
		Results:     []sarifResult{},
	}
	rules := []sarifRule{}
	occurrences := map[string]int{} // by fingerprint
	for _, f := range r.Findings {
		result := newSARIFResult(f)
		result.RuleIndex = slices.IndexFunc(rules, func(rule sarifRule) bool { return rule.ID == result.RuleID })
		if result.RuleIndex < 0 {
			result.RuleIndex = len(rules)
			rules = append(rules, newSARIFRule(ruleFor(f.Kind)))
		}
		hash := fingerprint(f)
		occurrences[hash]++
		result.Fingerprints.Line = fmt.Sprintf("%s:%d", hash, occurrences[hash])
		run.Results = append(run.Results, result)
	}
	run.Tool.Driver = sarifDriver{Name: "oclsim", Version: version, Rules: rules}
	return sarifLog{
		Schema:  "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
		Version: "2.1.0",
		Runs:    []sarifRun{run},
	}
}

func newSARIFRule(r rule) sarifRule {
	help := fmt.Sprintf("%s If the finding is harmless, silence it with the comment \"oclsim: ignore %s\" on its line, "+
		"or with an entry in a file for --suppressions.", r.help, r.kind)
	converted := sarifRule{
		ID:               string(r.kind),
		ShortDescription: sarifMessage(r.title),
		FullDescription:  sarifMessage(r.description),
		Help:             sarifMessage(help),
	}
	converted.Default.Level = "error"
	return converted
}

// fingerprint stays the same when a finding's line moves or is indented.
func fingerprint(f plugins.Finding) string {
	text := f.Message
	if len(f.Locations) > 0 && f.Locations[0].Source != "" {
		text = strings.Join(strings.Fields(f.Locations[0].Source), "")
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %s %s", f.Kind, placeOf(f).Function, text))
	return hex.EncodeToString(sum[:8])
}

func newSARIFResult(f plugins.Finding) sarifResult {
	lines := []string{f.Message}
	for _, d := range details(f) {
		lines = append(lines, d.name+": "+d.text)
	}
	result := sarifResult{
		RuleID:    string(f.Kind),
		Level:     "error",
		Message:   sarifMessage(strings.Join(lines, "\n")),
		Locations: []sarifLocation{mainSARIFLocation(f)},
	}
	relate := func(l plugins.Location, message string) {
		if len(result.RelatedLocations) < maxRelated {
			related := newSARIFLocation(l, message)
			related.ID = len(result.RelatedLocations) + 1
			result.RelatedLocations = append(result.RelatedLocations, related)
		}
	}
	for _, l := range f.Locations[min(1, len(f.Locations)):] {
		message := cmp.Or(l.Message, roleMessage(l))
		if l.Label != "" {
			message += ": " + l.Label
		}
		relate(l, message)
	}
	result.OccurrenceCount = f.Count
	for _, other := range f.Also {
		result.OccurrenceCount += other.Count
		if len(other.Locations) > 0 {
			relate(other.Locations[0], fmt.Sprintf("also at %s: %s", otherPlace(other, f.Kernel), other.Message))
		}
	}
	return result
}

// mainSARIFLocation returns where a finding happened or, if that has no file, the first of its places that has.
func mainSARIFLocation(f plugins.Finding) sarifLocation {
	if len(f.Locations) == 0 {
		return newSARIFLocation(plugins.Location{}, "")
	}
	i := slices.IndexFunc(f.Locations, func(l plugins.Location) bool { return l.File != "" })
	l := f.Locations[max(i, 0)]
	return newSARIFLocation(l, l.Label)
}

func newSARIFLocation(l plugins.Location, message string) sarifLocation {
	location := sarifLocation{Message: sarifMessage(message)}
	if l.Function != "" {
		location.Logical = []sarifLogical{{l.Function, "function"}}
	}
	location.Physical.Artifact.URI = fileURI(cmp.Or(l.File, noSourceFile))
	location.Physical.Region = newSARIFRegion(l)
	return location
}

// newSARIFRegion runs from a place to the end of its line.
func newSARIFRegion(l plugins.Location) sarifRegion {
	line := max(l.Line, 1)
	column := max(l.Column, 1)
	if column <= len(l.Source) {
		column = utf8.RuneCountInString(l.Source[:column-1]) + 1
	}
	end := max(utf8.RuneCountInString(l.Source), column) + 1
	return sarifRegion{StartLine: line, StartColumn: column, EndLine: line, EndColumn: end}
}

// sarifMessage keeps text literal: braces would be placeholders (SARIF 3.11.5), and "[a](b)" a
// link (3.11.6).
func sarifMessage(text string) sarifText {
	return sarifText{strings.NewReplacer("{", "{{", "}", "}}", "](", `\](`).Replace(text)}
}

// fileURI is relative for a file under the working directory, as code-scanning services want.
func fileURI(file string) string {
	file = usertext.ShortPath(file)
	uri := url.URL{Path: filepath.ToSlash(filepath.Clean(file))}
	if filepath.IsAbs(file) {
		uri.Scheme = "file"
		uri.Path = "/" + strings.TrimPrefix(uri.Path, "/")
	}
	return uri.String()
}
