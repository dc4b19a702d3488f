package profile

// The format is profile.proto of github.com/google/pprof, compressed. That project's own writer
// compiles its regular expressions when a program starts, which every run of oclsim would pay for.

import (
	"compress/gzip"
	"encoding/binary"
	"errors"
	"io"
	"strings"
)

// The numbers of the fields that are used.
const (
	profileSampleType  = 1
	profileSample      = 2
	profileMapping     = 3
	profileLocation    = 4
	profileFunction    = 5
	profileStrings     = 6
	profileDefaultType = 14

	valueType = 1
	valueUnit = 2

	sampleLocations = 1
	sampleValues    = 2

	idField          = 1 // of a mapping, location or function
	mappingFile      = 5
	mappingFunctions = 7
	locationMapping  = 2
	locationLine     = 4
	functionName     = 2
	functionFileName = 4

	lineFunction = 1
	lineNumber   = 2
)

// A message is an encoded protocol buffer.
type message []byte

func (m message) number(field int, value int64) message {
	m = binary.AppendUvarint(m, uint64(field)<<3)
	return binary.AppendUvarint(m, uint64(value))
}

func (m message) nested(field int, content message) message {
	const lengthDelimited = 2
	m = binary.AppendUvarint(m, uint64(field)<<3|lengthDelimited)
	m = binary.AppendUvarint(m, uint64(len(content)))
	return append(m, content...)
}

type pprofWriter struct {
	out                  message
	fileNames            []string
	strings              map[string]int64
	functions, locations map[Frame]int64
}

// WritePprof writes a profile for go tool pprof, with a sample type for the cost and for each metric.
func (d *Data) WritePprof(w io.Writer) error {
	p := &pprofWriter{
		fileNames: d.fileNames(),
		strings:   map[string]int64{},
		functions: map[Frame]int64{},
		locations: map[Frame]int64{},
	}
	p.text("")
	p.sampleType("cost", "count")
	for _, m := range metrics {
		p.sampleType(m.name, m.unit)
	}
	var renamed []Metric // these also go by CUDA's word
	if d.Dialect.LikeCUDA() {
		renamed = []Metric{LocalRead, LocalWritten, LocalRequests}
	}
	for _, m := range renamed {
		p.sampleType(strings.Replace(metrics[m].name, "local", "shared", 1), metrics[m].unit)
	}
	cost := p.text("cost")
	p.out = p.out.number(profileDefaultType, cost)
	p.add(profileMapping, message{}.number(idField, 1).number(mappingFile, p.text("kernels")).number(mappingFunctions, 1))
	for _, s := range d.Samples {
		if s.Counts == (Counts{}) {
			continue
		}
		var sample message
		for _, frame := range s.Stack {
			sample = sample.number(sampleLocations, p.location(frame))
		}
		sample = sample.number(sampleValues, s.Counts.Cost())
		for _, count := range s.Counts {
			sample = sample.number(sampleValues, count)
		}
		for _, m := range renamed {
			sample = sample.number(sampleValues, s.Counts[m])
		}
		p.add(profileSample, sample)
	}
	compressed := gzip.NewWriter(w)
	_, err := compressed.Write(p.out)
	return errors.Join(err, compressed.Close())
}

func (p *pprofWriter) add(field int, m message) { p.out = p.out.nested(field, m) }

func (p *pprofWriter) text(s string) int64 {
	if _, known := p.strings[s]; !known {
		p.strings[s] = int64(len(p.strings))
		p.add(profileStrings, message(strings.ToValidUTF8(s, "?")))
	}
	return p.strings[s]
}

func (p *pprofWriter) sampleType(name, unit string) {
	p.add(profileSampleType, message{}.number(valueType, p.text(name)).number(valueUnit, p.text(unit)))
}

func (p *pprofWriter) location(f Frame) int64 {
	function := Frame{File: f.File, Function: f.Function}
	if p.functions[function] == 0 {
		p.functions[function] = int64(len(p.functions) + 1)
		p.add(profileFunction, message{}.number(idField, p.functions[function]).
			number(functionName, p.text(f.Function)).number(functionFileName, p.text(p.fileNames[f.File])))
	}
	if p.locations[f] == 0 {
		p.locations[f] = int64(len(p.locations) + 1)
		line := message{}.number(lineFunction, p.functions[function]).number(lineNumber, int64(f.Line))
		p.add(profileLocation, message{}.number(idField, p.locations[f]).number(locationMapping, 1).nested(locationLine, line))
	}
	return p.locations[f]
}
