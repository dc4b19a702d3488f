package launch

import "testing"

func TestOnlyWholeMembersAreTrimmedFromAPath(t *testing.T) {
	for path, want := range map[string]string{".p": "", ".p[2]": "[2]", ".p.x": ".x", ".pos": ".pos", "[1]": "[1]"} {
		if got := trimPath(path, ".p"); got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}
