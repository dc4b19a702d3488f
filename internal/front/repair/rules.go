package repair

import (
	"fmt"
	"regexp"
	"strings"
)

// editsFor returns the edits that answer a diagnostic at an offset of text. Inside a macro, the
// text at that place is not what clang speaks of, and there are none.
func editsFor(d diagnostic, text string, at int) []edit {
	says := func(part string) bool { return strings.Contains(d.message, part) }
	switch {
	case says("initialization is not supported for __shared__ variables"):
		return skipConstructor(text, at)
	case says("missing 'typename' prior to dependent type name"):
		return []edit{insert(at, "typename ")}
	case says("use 'template' keyword to treat"), says("missing 'template' keyword prior to"):
		return addTemplateKeyword(d.message, text, at)
	case says("reference to overloaded function could not be resolved"):
		return markTemplateCall(text, at)
	case says("reference to __host__ function") && says("in __host__ __device__ function"):
		if edits := failOnDevice(d.message, text, at); edits != nil {
			return edits
		}
		return emitOnlyIfUsed(text, at)
	case says("invalid % escape in inline assembly string"):
		return escapeRegisters(text, at)
	case says("loop to follow '#pragma unroll'"):
		return dropUnroll(text, at)
	case d.parent == "" && differsInSpace(d.message):
		return joinSpaces(d.message, text, at)
	case says("previous declaration is here") && differsInSpace(d.parent):
		return joinSpaces(d.parent, text, at)
	case says("out-of-line definition of") && says("does not match any declaration"):
		return inheritSpace(d.message, text, at)
	}
	return nil
}

// quotedName returns the first name that a message quotes.
func quotedName(message string) string {
	_, rest, _ := strings.Cut(message, "'")
	name, _, _ := strings.Cut(rest, "'")
	return name
}

// statementStart returns where the declaration that includes an offset begins, roughly: comments
// and directives before it are included.
func statementStart(text string, at int) int { return strings.LastIndexAny(text[:at], ";{}") + 1 }

// skipConstructor handles a __shared__ object whose constructor does something. nvcc warns and does
// not run it. The declaration becomes a struct's member, which gives its type a name, and the
// variable a reference into shared storage of that type and of the same name.
func skipConstructor(text string, at int) []edit {
	name := regexp.MustCompile(`^\w+`).FindString(text[at:])
	start := statementStart(text, at)
	pattern := regexp.MustCompile(`(?m)^[ \t]*(?<storage>(?:static\s+|__device__\s+)*)[^/\n]*?(?<shared>__shared__(?:\s+static\b)?)`)
	keywords := pattern.FindStringSubmatchIndex(text[start:at])
	length := strings.IndexAny(text[at:], ";={")
	if name == "" || keywords == nil || length < 0 || text[at+length] != ';' {
		return nil
	}
	remove := func(group string) edit {
		i := 2 * pattern.SubexpIndex(group)
		return edit{start: start + keywords[i], end: start + keywords[i+1]}
	}
	storage, shared := remove("storage"), remove("shared")
	if storage.start == 0 || text[storage.start-1] == '\n' { // not in a function, where nvcc refuses it too
		return nil
	}
	members := fmt.Sprintf("__oclsim_shared_%d", storage.start)
	storage.text = "struct " + members + " { "
	end := at + length + len(";")
	return []edit{storage, shared, {at + length, end, "; };"}, insert(end, fmt.Sprintf(" __OCLSIM_UNCONSTRUCTED(%s, %s)", members, name))}
}

func addTemplateKeyword(message, text string, at int) []edit {
	name := message[strings.LastIndex(message, "'template'")+len("'template'"):]
	name = quotedName(name)
	name = name[strings.LastIndexAny(name, ": ")+1:]
	line, _, _ := strings.Cut(text[at:], "\n")
	distance := strings.Index(line, name)
	if name == "" || distance < 0 {
		return nil
	}
	return []edit{insert(at+distance, "template ")}
}

// markTemplateCall handles a call such as Cast<T>::apply<N>(x), which clang has read as two comparisons.
func markTemplateCall(text string, at int) []edit {
	pattern := regexp.MustCompile(`^[^;(){}]*::\s*(?<name>\w+)\s*<[^<>;()]*>\s*\(`)
	found := pattern.FindStringSubmatchIndex(text[at:])
	if found == nil {
		return nil
	}
	return []edit{insert(at+found[2*pattern.SubexpIndex("name")], "template ")}
}

// failOnDevice handles a call of a host function from a __host__ __device__ one, of which nvcc only
// warns. On the device, the call becomes a failed assertion.
func failOnDevice(message, text string, at int) []edit {
	name := quotedName(message)
	open := regexp.MustCompile(`^\w+(<[^<>()]*>)?\s*\(`).FindString(text[at:])
	if open == "" || !strings.HasPrefix(open, strings.Split(name, "<")[0]) {
		return nil
	}
	before := text[statementStart(text, at):at]
	object := regexp.MustCompile(`(::)?(\w+(\[\w*\])?(::|\.|->))*$`).FindString(before)
	before = strings.TrimSuffix(before, object)
	startsExpression, _ := regexp.MatchString(`(^|[(\[,=?!+*/%&|^~<-]|\breturn|\belse|\)|[^:]:|\s>)\s*$`, before)
	end, closed := closingParenthesis(text, at+len(open))
	if !startsExpression || !closed {
		return nil
	}
	return []edit{insert(at-len(object), "__OCLSIM_HOST_CALL("), insert(end, ")")}
}

// closingParenthesis returns the offset past the parenthesis that closes the one before from.
func closingParenthesis(text string, from int) (end int, ok bool) {
	tokens := regexp.MustCompile(`"(\\.|[^"\\])*"|'(\\.|[^'\\])'|//.*|[()]`)
	for depth := 1; depth > 0; {
		found := tokens.FindStringIndex(text[from:])
		if found == nil {
			return 0, false
		}
		switch text[from+found[0]] {
		case '(':
			depth++
		case ')':
			depth--
		}
		from += found[1]
	}
	return from, true
}

// escapeRegisters doubles the percent signs before the names of PTX's registers, such as %laneid,
// in the string that includes an offset.
func escapeRegisters(text string, at int) []edit {
	start := strings.LastIndexByte(text[:at], '\n') + 1
	line, _, _ := strings.Cut(text[start:], "\n")
	var edits []edit
	for _, literal := range regexp.MustCompile(`"(\\.|[^"\\])*"`).FindAllStringIndex(line, -1) {
		from, to := start+literal[0], start+literal[1]
		if at < from || at >= to {
			continue
		}
		for _, found := range regexp.MustCompile(`%%|%[a-z]{2}`).FindAllStringIndex(text[from:to], -1) {
			if sign := from + found[0]; !strings.HasPrefix(text[sign:], "%%") {
				edits = append(edits, insert(sign, "%"))
			}
		}
	}
	return edits
}

// dropUnroll handles a #pragma unroll that no loop follows, which nvcc ignores.
func dropUnroll(text string, at int) []edit {
	pragmas := regexp.MustCompile(`#\s*pragma\s+unroll.*`).FindAllStringIndex(text[:at], -1)
	if pragmas == nil {
		return nil
	}
	last := pragmas[len(pragmas)-1]
	return []edit{{start: last[0], end: last[1]}}
}

// emitOnlyIfUsed handles any other use of a host function by a __host__ __device__ one, such as a
// constructor's. Clang accepts it once the function is inline and no kernel calls it.
func emitOnlyIfUsed(text string, at int) []edit {
	const marker = "__OCLSIM_INLINE_ON_DEVICE "
	spaces := regexp.MustCompile(`__host__\s+__device__|__device__\s+__host__`).FindAllStringIndex(text[:at], -1)
	if spaces == nil {
		return nil
	}
	start := spaces[len(spaces)-1][0]
	lineStart := strings.LastIndexByte(text[:start], '\n') + 1
	if before := text[lineStart:start]; strings.Contains(before, marker) || strings.ContainsAny(before, "#]") {
		return nil
	}
	return []edit{insert(start, marker)}
}

func differsInSpace(message string) bool {
	return strings.Contains(message, "cannot overload __") && !strings.Contains(message, "__global__")
}

// joinSpaces handles declarations of a function that differ in __host__ and __device__. nvcc gives
// the function all that any of them has.
func joinSpaces(message, text string, at int) []edit {
	if !strings.HasPrefix(text[at:], quotedName(message)) {
		return nil
	}
	return []edit{insert(qualifiedStart(text, at), "__host__ __device__ ")}
}

// inheritSpace handles a member function that is defined without the __device__ of its declaration.
func inheritSpace(message, text string, at int) []edit {
	marked := strings.Contains(text[statementStart(text, at):at], "__device__")
	if marked || !strings.HasPrefix(text[at:], quotedName(message)) {
		return nil
	}
	return []edit{insert(qualifiedStart(text, at), "__device__ ")}
}

// qualifiedStart returns where the name at an offset begins with its qualifiers, as in Grid<T>::at.
func qualifiedStart(text string, at int) int {
	start := statementStart(text, at)
	qualifiers := regexp.MustCompile(`(\w+(<[^<>]*>)?::)*~?$`).FindString(text[start:at])
	return at - len(qualifiers)
}
