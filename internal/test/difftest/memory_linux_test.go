//go:build !race

package difftest

import (
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/test/testenv"
)

// The race detector needs more addresses than the limit leaves.
func TestAllocationThatFails(t *testing.T) {
	folder := kernelFile("", "").folder(t)
	c := newCommand(t, folder, strings.Fields("run k.ll --global 1 -a zeros:500000000")...)
	c.Args = append([]string{"sh", "-c", `ulimit -v 3000000; exec "$@"`, "sh"}, c.Args...)
	c.Path = testenv.Tool(t, "sh")
	c.expect(t, 2, "cannot allocate 4000000000 bytes")
}
