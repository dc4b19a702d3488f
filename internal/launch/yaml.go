package launch

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/oclsim/oclsim/internal/base/usertext"
)

// maxVisits bounds the nodes read from one file, since aliases can multiply them.
const maxVisits = 8 << 20

// yamlReader takes values out of YAML nodes. It keeps the first error, and gives zero values for
// nodes that are missing or wrong, so that its users read straight through and check once.
type yamlReader struct {
	file   string
	err    error
	visits int
}

func (r *yamlReader) where(n *yaml.Node) Where { return Where{r.file, n.Line} }

func (r *yamlReader) fail(n *yaml.Node, format string, args ...any) {
	r.err = cmp.Or(r.err, r.where(n).errorf(format, args...))
}

func (r *yamlReader) check(n *yaml.Node, err error) { r.err = cmp.Or(r.err, r.where(n).wrap(err)) }

// follow returns the node that an alias stands for. It returns nil once there is an error.
func (r *yamlReader) follow(n *yaml.Node) *yaml.Node {
	if n == nil || r.err != nil {
		return nil
	}
	if n.Kind == yaml.AliasNode {
		n = n.Alias
	}
	r.visits += 1 + len(n.Value)/16
	if r.visits > maxVisits {
		r.fail(n, "the file is past the limit of %d values, counting what aliases stand for", maxVisits)
		return nil
	}
	return n
}

func isNull(n *yaml.Node) bool { return n == nil || n.Kind == yaml.ScalarNode && n.Tag == "!!null" }

type entry struct{ key, value *yaml.Node }

// entries returns a mapping's keys and values in order, with those that "<<" merges in last.
func (r *yamlReader) entries(n *yaml.Node, what string) (list []entry) {
	seen := map[string]bool{}
	mappings := []*yaml.Node{n} // it grows by those that are merged in
	for i := 0; i < len(mappings); i++ {
		n := r.follow(mappings[i])
		isMerged := i > 0
		if isNull(n) {
			continue
		}
		if n.Kind != yaml.MappingNode {
			r.fail(n, "%s must be a mapping of names to values", what)
			return nil
		}
		for pair := range slices.Chunk(n.Content, 2) {
			key, value := r.follow(pair[0]), pair[1]
			switch {
			case key == nil:
				return nil
			case key.Tag == "!!merge":
				mappings = append(mappings, r.items(value)...)
			case !seen[key.Value]:
				seen[key.Value] = true
				list = append(list, entry{key, value})
			case !isMerged:
				r.fail(key, "%s is given twice", usertext.Quote(key.Value))
			}
		}
	}
	return list
}

// fields returns a mapping's values by key. It allows only the known keys, parted by spaces.
func (r *yamlReader) fields(n *yaml.Node, what, known string) map[string]*yaml.Node {
	fields := map[string]*yaml.Node{}
	keys := strings.Fields(known)
	for _, e := range r.entries(n, what) {
		key := strings.ReplaceAll(strings.ToLower(e.key.Value), "_", "-")
		if !slices.Contains(keys, key) {
			r.fail(e.key, "%s: %w", what, unknownWord("key", e.key.Value, keys))
		} else if fields[key] != nil {
			r.fail(e.key, "%s is given twice", key)
		}
		fields[key] = r.follow(e.value)
	}
	return fields
}

// items returns a sequence's items, or a single node as the only item.
func (r *yamlReader) items(n *yaml.Node) []*yaml.Node {
	n = r.follow(n)
	switch {
	case isNull(n):
		return nil
	case n.Kind == yaml.SequenceNode:
		return n.Content
	}
	return []*yaml.Node{n}
}

func (r *yamlReader) text(n *yaml.Node) string {
	n = r.follow(n)
	if isNull(n) {
		return ""
	}
	if n.Kind != yaml.ScalarNode {
		r.fail(n, "expected a single value, not a list or mapping")
	}
	return n.Value
}

// numbers returns the scalars of a node and of the lists nested in it, as words, on lines that
// count from the line start.
func (r *yamlReader) numbers(n *yaml.Node, start int) string {
	var out strings.Builder
	for pending := []*yaml.Node{n}; len(pending) > 0 && r.err == nil; {
		last := len(pending) - 1
		n := r.follow(pending[last])
		pending = pending[:last]
		if n == nil {
			continue
		}
		if n.Kind == yaml.SequenceNode {
			r.visits += len(n.Content)
			for _, item := range slices.Backward(n.Content) {
				pending = append(pending, item)
			}
		} else {
			for ; start < n.Line; start++ {
				out.WriteByte('\n')
				r.visits++
			}
			out.WriteString(r.text(n) + " ")
		}
	}
	return out.String()
}

func (r *yamlReader) integer(n *yaml.Node) int64 {
	text := r.text(n)
	value, err := number{signed, 8}.parse(strings.ReplaceAll(text, "_", ""), false)
	if n != nil && (err != nil || int64(value) < 0) {
		r.fail(n, "expected a whole number from 0 up, not %s", usertext.Quote(text))
		return 0
	}
	return int64(value)
}

func (r *yamlReader) float(n *yaml.Node) float64 {
	text := r.text(n)
	value, err := strconv.ParseFloat(text, 64)
	if n != nil && (err != nil || value < 0 || math.IsNaN(value)) {
		r.fail(n, "expected a number from 0 up, not %s", usertext.Quote(text))
	}
	return value
}

func (r *yamlReader) boolean(n *yaml.Node) bool {
	switch text := r.text(n); strings.ToLower(text) {
	case "true", "yes", "on":
		return true
	case "", "false", "no", "off":
	default:
		r.fail(n, "expected true or false, not %s", usertext.Quote(text))
	}
	return false
}

// sizeText turns 512, 512x256 or [512, 256] into the form that flags have.
func (r *yamlReader) sizeText(n *yaml.Node) string {
	text := strings.NewReplacer(",", " ", "_", "").Replace(r.numbers(n, n.Line))
	return strings.Join(strings.Fields(text), ",")
}

func (r *yamlReader) sizes(n *yaml.Node) []uint64 {
	if n == nil {
		return nil
	}
	sizes, err := ParseSizes(r.sizeText(n))
	r.check(n, err)
	return sizes
}

func (r *yamlReader) path(n *yaml.Node) string {
	path := r.text(n)
	if path == "" {
		if n != nil {
			r.fail(n, "expected the name of a file")
		}
		return ""
	}
	return resolve(r.file, path)
}
