package launch

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/memory"
)

// The part of a pipeline that describes buffers, and what to do with them afterwards.

const (
	contentKeys = "type values fill range file bytes"
	dataKeys    = contentKeys + " count size uninit uninit-mask access format row-pitch slice-pitch members pointers"
)

func (r *pipelineReader) variable(e entry) {
	if d := r.namedBuffer(e, contentKeys+" count size uninit uninit-mask members pointers symbol"); d != nil {
		d.Variable = cmp.Or(r.text(r.described[d]["symbol"]), d.Name)
	}
}

// members reads what is stored over some data's contents.
func (r *pipelineReader) members(d *Data, f map[string]*yaml.Node) {
	r.depth++
	defer func() { r.depth-- }()
	if n := cmp.Or(f["members"], f["pointers"]); n != nil && r.depth > maxNesting {
		r.fail(n, "members are nested past the limit of %d", maxNesting)
	}
	for _, e := range r.entries(f["pointers"], "pointers") {
		d.Pointers = append(d.Pointers, Pointer{At: r.integer(e.key), Arg: r.argument("", e.value)})
	}
	for _, e := range r.entries(f["members"], "members") {
		d.Members = append(d.Members, r.argument(e.key.Value, e.value))
	}
}

// namedBuffer returns nil once there is an error.
func (r *pipelineReader) namedBuffer(e entry, keys string) *Data {
	name := e.key.Value
	n := r.follow(e.value)
	if n == nil {
		return nil
	}
	if r.buffers[name] != nil {
		r.fail(e.key, "%s names both a variable and a buffer", usertext.Quote(name))
	}
	if !canNameBuffer(name) {
		r.fail(e.key, "%s cannot name a buffer: use a word that is not a number", usertext.Quote(name))
	}
	var d *Data
	if n.Kind == yaml.MappingNode {
		f := r.fields(n, "a buffer", keys+" print save expect")
		d = r.data(e.key, f)
		r.described[d] = f
		r.part(d, f)
		r.output(e.key, f)
	} else {
		d = r.shortData(n)
	}
	d.Name = name
	d.Scope = r.buffers
	r.buffers[name] = d
	r.run.Buffers = append(r.run.Buffers, d)
	return d
}

// shortData reads a list of values, or text in the form that --arg takes.
func (r *pipelineReader) shortData(n *yaml.Node) *Data {
	if n.Kind == yaml.SequenceNode {
		return &Data{Where: r.where(n), Source: Values, Text: r.numbers(n, n.Line)}
	}
	d, err := ParseData(r.where(n), r.text(n))
	if err != nil {
		r.err = cmp.Or(r.err, err)
		return &Data{}
	}
	if d.Source == File {
		d.Text = resolve(r.file, d.Text)
	}
	return d
}

func (r *pipelineReader) data(at *yaml.Node, f map[string]*yaml.Node) *Data {
	d := &Data{
		Where:      r.where(at),
		Type:       r.text(f["type"]),
		Format:     strings.ToLower(r.text(f["format"])),
		Mask:       r.path(f["uninit-mask"]),
		RowPitch:   int(r.integer(f["row-pitch"])),
		SlicePitch: int(r.integer(f["slice-pitch"])),
	}
	if d.Type != "" {
		_, err := elementNamed(d.Type)
		r.check(f["type"], err)
	}
	switch count, size := f["count"], f["size"]; {
	case count != nil && size != nil:
		r.fail(size, "give count, in elements, or size, in bytes, but not both")
	case count != nil:
		var err error
		d.Shape, err = parseShape(r.sizeText(count))
		r.check(count, err)
	case size != nil:
		d.Shape = []int64{r.integer(size)}
		d.InBytes = true
	}
	if n := f["access"]; n != nil {
		mode := slices.Index(accessNames[:], strings.ReplaceAll(strings.ToLower(r.text(n)), "_", "-"))
		if mode < 0 {
			r.check(n, unknownWord("access", r.text(n), accessNames[:]))
		}
		d.Mode, d.ModeSet = memory.Mode(mode), true
	}
	r.contents(d, f)
	return d
}

var accessNames = [...]string{memory.ReadWrite: "read-write", memory.ReadOnly: "read-only", memory.WriteOnly: "write-only"}

func (r *pipelineReader) contents(d *Data, f map[string]*yaml.Node) {
	if n := f["values"]; n != nil {
		r.check(n, d.setSource(Values, r.numbers(n, d.Where.Line)))
	}
	if n := f["fill"]; n != nil {
		r.check(n, d.setSource(Fill, r.numbers(n, d.Where.Line)))
	}
	if n := f["range"]; n != nil {
		bounds := r.fields(n, "range ({start: 0, step: 1})", "start step")
		start, step := cmp.Or(r.text(bounds["start"]), "0"), cmp.Or(r.text(bounds["step"]), "1")
		if countWords(start) != 1 || countWords(step) != 1 {
			r.fail(n, "start and step are one number each")
		}
		r.check(n, d.setSource(Ramp, start+" "+step))
	}
	if n := f["file"]; n != nil {
		r.check(n, d.setSource(File, r.path(n)))
	}
	if n := f["bytes"]; n != nil {
		r.check(n, d.setSource(Bytes, r.text(n)))
	}
	if n := f["uninit"]; r.boolean(n) {
		r.check(n, d.setSource(Uninitialized, ""))
	}
}

func (r *pipelineReader) part(d *Data, f map[string]*yaml.Node) {
	switch n := f["part-of"]; {
	case n == nil && f["offset"] != nil:
		r.fail(f["offset"], "offset goes with part-of")
	case n != nil && d.Source != Unspecified:
		r.fail(n, "a part has the contents of its buffer, and none of its own")
	case n != nil:
		d.Parent = r.buffer(n)
		d.Offset = r.integer(f["offset"])
	}
}

// buffer finds one of the buffers that have been read so far.
func (r *pipelineReader) buffer(n *yaml.Node) *Data {
	name := r.text(n)
	if r.buffers[name] == nil && r.err == nil {
		var names []string
		for _, d := range r.run.Buffers {
			names = append(names, d.Name)
		}
		r.check(n, unknownWord("buffer", name, names))
	}
	return r.buffers[name]
}

func (r *pipelineReader) output(name *yaml.Node, f map[string]*yaml.Node) {
	o := Output{Where: r.where(name), Buffer: name.Value, Print: r.boolean(f["print"]), Save: r.path(f["save"])}
	if n := f["expect"]; n != nil && n.Kind == yaml.MappingNode {
		f := r.fields(n, "expect", contentKeys+" atol rtol ulp")
		o.Expect = r.data(n, f)
		o.Within = Tolerance{r.float(f["atol"]), r.float(f["rtol"]), uint64(r.integer(f["ulp"]))}
	} else if n != nil {
		o.Expect = r.shortData(n)
	}
	if o.Print || o.Save != "" || o.Expect != nil {
		r.run.Outputs = append(r.run.Outputs, o)
	}
}

// namesBuffer reports whether an argument is a buffer's name, or a word that can be nothing else.
func (r *pipelineReader) namesBuffer(word string) bool {
	if r.buffers[word] != nil {
		return true
	}
	_, samplerErr := memory.ParseSampler(word)
	return canNameBuffer(word) && !strings.Contains(word, ".") && samplerErr != nil
}

// canNameBuffer reports whether a word could not be taken for a value.
func canNameBuffer(word string) bool {
	_, floatErr := number{floating, 8}.parse(word, false)
	_, integerErr := number{unsigned, 8}.parse(word, false)
	isWord := isName(strings.ReplaceAll(word, "-", "_")) && !strings.ContainsAny(word[:1], "-0123456789")
	isValue := floatErr == nil || integerErr == nil || strings.EqualFold(word, "null")
	return isWord && !isValue
}
