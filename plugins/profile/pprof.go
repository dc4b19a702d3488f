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
	profileSampleType, profileSample, profileMapping, profileLocation = 1, 2, 3, 4
	profileFunction, profileStrings, profileDefaultType               = 5, 6, 14

	valueType, valueUnit           = 1, 2
	sampleLocations, sampleValues  = 1, 2
	idField                        = 1
	mappingFile, mappingFunctions  = 5, 7
	locationMapping, locationLine  = 2, 4
	lineFunction, lineNumber       = 1, 2
	functionName, functionFileName = 2, 4
)

// A message is an encoded protocol buffer.
type message []byte

func (m message) number(field int, value int64) message {
	return binary.AppendUvarint(binary.AppendUvarint(m, uint64(field)<<3), uint64(value))
}

func (m message) nested(field int, content message) message {
	const lengthDelimited = 2
	return append(binary.AppendUvarint(binary.AppendUvarint(m, uint64(field)<<3|lengthDelimited), uint64(len(content))), content...)
}

type pprofWriter struct {
	out                  message
	fileNames            []string
	strings              map[string]int64
	functions, locations map[Frame]int64
}

// WritePprof writes a profile for go tool pprof, with a sample type for the cost and for each metric.
func (d *Data) WritePprof(w io.Writer) error {
	p := &pprofWriter{fileNames: d.fileNames(), strings: map[string]int64{}, functions: map[Frame]int64{}, locations: map[Frame]int64{}}
	p.text("")
	p.sampleType("cost", false)
	for m := range numMetrics {
		p.sampleType(m.String(), m.inBytes())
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

func (p *pprofWriter) sampleType(name string, inBytes bool) {
	unit := "count"
	if inBytes {
		unit = "bytes"
	}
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
