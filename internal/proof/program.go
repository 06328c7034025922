package proof

import (
	"fmt"
	"math/rand/v2"
	"path"
)

const (
	modulePath = "example.test/programs"
	// groupSize programs share their packages, which keeps compiling cheap.
	groupSize = 250
)

// A program is a file in an app package, and perhaps one in the lib package
// that it imports. It shares no declaration with another program.
type program struct {
	name  string // of its files, without the extension
	group string // the directory of its packages
	// recipe lists the choices that made it, each as kind=name.
	recipe []string
	// files maps slash-separated paths in the module to source text.
	files map[string]string
	// caseCode is the expression of its harness.Case.
	caseCode string
	// mayClimb means that a client can make it send the segment "..".
	mayClimb bool
}

// generate returns the first count programs of a seed.
func generate(seed uint64, count int) ([]*program, error) {
	programs := make([]*program, count)
	for number := range programs {
		d := &draft{rand: rand.New(rand.NewPCG(seed, uint64(number))), number: number, uses: map[string]int{}}
		p, err := d.finish()
		if err != nil {
			return nil, fmt.Errorf("program %d %q: %w", number, d.recipe, err)
		}
		programs[number] = p
	}
	return programs, nil
}

func (d *draft) finish() (*program, error) {
	write := writeSender
	if d.chance(18) {
		write = writeReceiver
	}
	p := &program{
		name:     fmt.Sprintf("p%04d", d.number),
		group:    fmt.Sprintf("programs/g%d", d.number/groupSize),
		files:    map[string]string{},
		caseCode: write(d),
	}
	if d.chance(10) {
		d.note("import", "renamed")
		d.app.renamesURL, d.lib.renamesURL = true, true
	}
	p.recipe, p.mayClimb = d.recipe, d.mayClimb
	for pkg, f := range map[string]file{"app": d.app, "lib": d.lib} {
		if len(f.decls) == 0 {
			continue
		}
		text, err := f.source(pkg, path.Join(modulePath, p.group, "lib"))
		if err != nil {
			return nil, err
		}
		p.files[path.Join(p.group, pkg, p.name+".go")] = text
	}
	return p, nil
}
