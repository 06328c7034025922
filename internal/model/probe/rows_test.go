package probe

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/urllint/urllint/internal/model"
)

// awkward holds values that go wrong when they are escaped too little, too much or in the wrong way.
var awkward = []string{"a b", "a+b", "100%", "a%41b", "a&b=c", "a?b#c", "a:b@c", "a+b,c;d", "café"}

func TestRowsHold(t *testing.T) {
	server := newServer(t)
	for _, row := range declaredRows(t) {
		t.Run(row.library.path+"."+row.member, func(t *testing.T) {
			if err := row.check(t, server, ""); err != nil {
				t.Fatal(err)
			}
			for _, setting := range row.Unless {
				if !slices.ContainsFunc(row.library.settings, func(name string) bool { return setting == row.qualify(name) }) {
					t.Errorf("no probe switches on %s", setting)
				}
			}
			for _, setting := range row.library.settings {
				err := row.check(t, server, setting)
				switch listed := slices.Contains(row.Unless, row.qualify(setting)); {
				case listed && err == nil:
					t.Errorf("Unless lists %s, which changes nothing", setting)
				case !listed && err != nil:
					t.Errorf("Unless lacks %s, under which %v", setting, err)
				}
			}
		})
	}
}

func TestEveryRowHasAProbe(t *testing.T) {
	standard, err := packages.Load(&packages.Config{Mode: packages.NeedName}, "std")
	if err != nil {
		t.Fatal(err)
	}
	probed := map[string]bool{}
	for _, row := range declaredRows(t) {
		if _, ok := row.library.probeFor(row.member); ok {
			probed[row.name] = true
		}
	}
	for _, name := range model.Names() {
		isPredeclared := strings.HasPrefix(name, ".") || strings.HasPrefix(name, "C.")
		isStandard := slices.ContainsFunc(standard, func(pkg *packages.Package) bool { return strings.HasPrefix(name, pkg.PkgPath+".") })
		if !probed[name] && !isStandard && !isPredeclared {
			t.Errorf("%s has no probe, or no library here declares it with those arguments", name)
		}
	}
}

// The probes are worth something only if they tell a right row from a wrong one.
func TestWrongRowsFail(t *testing.T) {
	server := newServer(t)
	for _, right := range declaredRows(t) {
		for _, api := range misstatements(*right.API) {
			wrong := right
			wrong.API = &api
			if wrong.check(t, server, "") == nil {
				t.Errorf("%s.%s also passes as taking %v and giving %+v", right.library.path, right.member, api.Takes, api.Gives)
			}
		}
	}
}

// misstatements returns rows that confuse encoded text with raw text.
func misstatements(api model.API) []model.API {
	var wrong []model.API
	for number, slot := range api.Takes {
		opposite := model.Raw
		if slot == model.Raw {
			opposite = model.Query
		}
		wrong = append(wrong, model.API{Takes: model.Takes{number: opposite}})
	}
	if api.Gives == nil {
		return wrong
	}
	for _, coding := range []model.Coding{model.Decoded, model.PathEncoded, model.Varies} {
		if coding != api.Gives.Coding {
			value := *api.Gives
			value.Coding = coding
			wrong = append(wrong, model.API{Gives: &value})
		}
	}
	return wrong
}

func (r row) qualify(setting string) string { return model.ImportPath(r.library.path) + "." + setting }

// check returns an error if the library does not do what the row says.
func (r row) check(t *testing.T, server *server, setting string) error {
	t.Helper()
	probe, ok := r.library.probeFor(r.member)
	if !ok {
		t.Fatal("no probe matches")
	}
	if r.Does != model.Nothing || len(r.Takes) == 0 && r.Gives == nil {
		t.Fatal("only Takes and Gives can be probed")
	}
	base := call{t: t, row: r, server: server, setting: setting, argument: noArgument}
	var failures []error
	for number, slot := range r.Takes {
		base.argument = number
		if err := checkTakes(probe, base, slot); err != nil {
			failures = append(failures, fmt.Errorf("argument %d: %w", number, err))
		}
	}
	if r.Gives != nil {
		base.argument = noArgument
		failures = append(failures, checkGives(probe, base, r.Gives))
	}
	return errors.Join(failures...)
}
