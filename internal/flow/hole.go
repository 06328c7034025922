package flow

import (
	"github.com/urllint/urllint/codec"
	"github.com/urllint/urllint/internal/model"
)

// A spot is a hole in its surroundings, while the walker decides what it is.
type spot struct {
	*Placement
	names     names
	state     state
	ahead     lookahead
	chain     codec.Chain
	requested bool // the URL is, and is not just a link
	stored    bool // the value is the program's, and not its caller's
	inProgram bool // not in a library, whose users may pass anything
	encoded   bool // by the code, so that its author takes it for data
}

// hole places a value that is not constant, and returns the state after it.
func (w *walker) hole(value *model.Value, r route, s state, ahead lookahead) state {
	h := spot{Placement: &Placement{Value: *value}, names: w.namesOn(r), state: s, ahead: ahead, chain: r.chain()}
	h.Hints, h.encoded, h.search = h.names.any, r.encoder != nil, ahead.next == '+'
	if h.encoded && !escapes(h.chain) && h.isSyntax() {
		h.encoded = false // a replacement that tidies a whole URL
	}
	h.restricted = h.names.isIdentifier() && value.Origin == model.Unstated
	h.requested, h.inProgram, h.stored = w.use.isRequested(), w.isProgram(), r.trail.isStored()
	if h.startsPath(w.use) {
		h.state.part = inPath
	}
	next := h.state
	position, placed := w.position(h.state)
	h.Position, h.Syntax = position, !placed
	switch h.state.part {
	case atStart:
		next.part = inBase
		next.anchored = value.Role == model.WholeURL || h.names.operand&(model.NamesURL|model.NamesHost|model.NamesRoute) != 0
	case inHost:
		h.BeforePort = ahead.next == ':' && s.last != '[' && s.last != 0 && !h.encoded
	case inUser:
		h.inUser()
	case inPath:
		h.inPath()
	case inKey:
		if !h.encoded && ahead.next != '=' && ahead.next != '[' && ahead.next != ']' && value.Coding != model.QueryEncoded || value.Role == model.WholeQuery {
			h.Syntax, next.part = true, inPairs
		}
	case inValue:
		h.inValue()
	case inFragment:
		// Pairs in a fragment are read as a query is, by a page's router or an OAuth client.
		h.Syntax = !h.encoded && h.isSyntax() || s.last == '=' && h.chain.Encode(" &") == "+%26"
		h.weak = !h.encoded && value.Origin == model.Unstated // only a percent sign breaks a fragment
	}
	// A path that is parsed all by itself is seldom on its way out.
	isOnlyParsed := s.part == atStart && ahead.next == 0 && w.use.Row().Does == model.ParsesURL
	// With no slash between them, two texts that nothing calls a URL and a path may be anything.
	isGlued := s.part == inBase && h.state.part == inPath && !s.anchored && !h.encoded && value.Origin != model.URLPath
	// What another package joins of its own values was no URL to it, and it may well have generated them.
	isForeign := (h.state.part == inPath || h.state.part == inValue && value.Origin == model.Unstated) && r.trail != nil && r.trail.isForeign()
	// A base that a query's escaper follows at once may end in a key.
	h.mayBeValue = s.part == inBase && h.encoded && h.chain.Encode(" ") == "+"
	h.weak = h.weak || isOnlyParsed || isGlued || isForeign
	isIgnored := !h.encoded && w.use.Row().Verifies
	h.applyCoding(w.use)
	if h.state.part != inProse && !isIgnored && (value != model.Digits || h.encoded) {
		w.add(h.Placement, r, h.state)
	}
	next.last = 0
	return next
}

// isSyntax reports whether the value is, or is called, a URL or a part of one.
func (h *spot) isSyntax() bool {
	return h.Value.Role == model.WholeURL || h.Value.Role == model.WholeQuery || h.names.origin&(model.NamesURL|model.NamesQuery) != 0 && !h.isPathData()
}

// isPathData reports whether the value is a path that is certainly not encoded.
func (h *spot) isPathData() bool {
	return h.Value.Origin == model.URLPath || h.Value.Origin == model.File || h.names.origin&model.NamesFile != 0 || h.names.any&model.NamesSegments != 0
}

// startsPath reports whether a value that no slash precedes is the beginning of the path.
func (h *spot) startsPath(use *Use) bool {
	switch s := h.state; {
	case use.Slot == model.Host:
		return false
	case s.part == atStart:
		isSent := use.Evidence == Sunk || h.ahead.next == '?'
		return isSent && (h.Value.Origin == model.URLPath && h.Value.Role == model.WholePath || h.encoded && h.ahead.next != ':' && h.ahead.next != '.' && h.Value.Role != model.WholeURL)
	case s.part == inBase, s.part == inHost && s.dialect != mysql:
		follows := s.last == 0 || s.part == inHost && codec.Alphanumeric().Has(s.last)
		return follows && s.dialect != keepsPlus && (h.isPathData() || h.encoded && s.part == inBase)
	}
	return false
}

// inUser allows for a value that holds the password too, where no colon follows it.
func (h *spot) inUser() {
	if h.encoded || h.ahead.next == ':' {
		return
	}
	isNamedOtherwise := h.names.any != 0 && h.names.any&(model.NamesFreeText|model.NamesSecret) == 0
	h.Syntax = h.state.dialect != mysql && (h.Value.Role == model.Userinfo || isNamedOtherwise)
	h.weak = h.names.any == 0
}

func (h *spot) inPath() {
	s, role := h.state, h.Value.Role
	isRoute := h.names.origin&model.NamesRoute != 0
	if !h.encoded && !h.isPathData() {
		switch {
		case role == model.WholeURL && h.Value.Coding == model.Plain:
			isRoute = false // a URL that is built to be nested
		case role == model.WholeURL, role == model.WholeQuery, (h.names.origin|h.names.operand)&model.NamesURL != 0:
			h.Syntax = true
		case s.last != '/' && h.names.origin&(model.NamesQuery|model.NamesRoute) != 0:
			h.Syntax = true
		case isRoute && !s.routed:
			h.Syntax = true
		}
	}
	if !h.encoded && s.last != '/' && h.names.operand&model.NamesQuery != 0 {
		h.Syntax = true
	}
	h.FillsSegment = s.last == '/' && (h.ahead.next == 0 || h.ahead.next == '/' || h.ahead.next == '?' || h.ahead.next == '#')
	keepsSlash := h.chain.Encode("/") == "/"
	if keepsSlash && (isRoute || role == model.WholePath || h.isPathData() && s.last != '/' || h.names.any&model.NamesSegments != 0 || escapes(h.chain) && len(h.chain) > 1) {
		h.Position = codec.Path
		if s.dialect == joined {
			h.Position = codec.JoinedPath
		}
	}
	// After a word, a value may bring its own slash.
	mayStartSegment := codec.Alphanumeric().Has(s.last) && !h.isPathData() && h.Value.Origin == model.Unstated
	// A page links to the program's own things, whose names it has usually restricted.
	isOwnLink := s.quote != 0 && h.Value.Origin == model.Unstated
	h.ownLink = h.linksToOwn() && !mayStartSegment
	h.weak = !h.encoded && (!h.expectsFreeText() || s.dialect == mysql || mayStartSegment || isOwnLink)
}

// linksToOwn reports whether the URL is a link to one of the program's own things, of a kind whose names it restricts.
func (h *spot) linksToOwn() bool {
	return !h.requested && (h.stored || h.Value.Origin != model.Unstated) && (h.names.operand&model.NamesHandle != 0 || h.names.isOnly(model.NamesSlug|model.NamesToken)) && len(h.Value.Samples) == 0
}

func (h *spot) expectsFreeText() bool {
	switch {
	case h.names.operand&(model.NamesPrefix|model.NamesLink) != 0, h.Value.Role == model.WholeURL:
		return false
	case h.linksToOwn():
		return false
	case h.names.any&model.NamesIssued != 0 && h.names.any&model.NamesFreeText == 0 && h.Value.Origin == model.URLPath:
		return false // an identifier that is taken from one URL for use in another
	case h.Value.Origin == model.Request, h.Value.Origin == model.Constant, len(h.Value.Samples) > 0:
		return true
	case h.names.isOnly(model.NamesSlug | model.NamesToken | model.NamesHost):
		return false
	case h.Value.Origin != model.Unstated, h.Value.Coding == model.Decoded:
		return true
	}
	// The name or key of a record that a program links to is mostly one that it has chosen or checked.
	return h.names.any&(model.NamesFreeText|model.NamesSegments) != 0 && (h.requested || !h.stored || h.names.any&(model.NamesFile|model.NamesWild) != 0)
}

func (h *spot) inValue() {
	if h.encoded {
		return
	}
	// After the start of a value, a hole may as well hold further pairs.
	if last := h.state.last; last == 0 || codec.Alphanumeric().Has(last) {
		h.Syntax = h.isSyntax() || h.names.origin&model.NamesRoute != 0
		h.weak = !h.expectsFreeText()
	}
	isGuess := h.Value.Origin == model.Unstated && (h.Value.Role == model.Float || len(h.Value.Samples) == 0)
	isIssued := h.names.isRecordID || h.stored && h.names.operand&model.NamesIssued != 0 && (!h.requested || h.inProgram && h.names.isOnly(model.NamesSlug))
	h.weak = h.weak || isGuess && (isIssued || h.names.isOnly(model.NamesToken|model.NamesSetting|model.NamesHost))
}

// applyCoding takes into account the encoding that the value has when it is obtained.
func (h *spot) applyCoding(use *Use) {
	v := &h.Value
	isFree := v.Alphabet == codec.AllBytes() && len(v.Samples) == 0
	switch {
	case v.Role == model.Unknown, v.Coding == model.Varies && h.state.part != inValue, isFree && v.Coding == model.Plain && h.names.origin&model.NamesEncoded != 0:
		h.Syntax = h.Syntax || !h.encoded
		return
	case !v.Coding.IsEncoded():
		return
	}
	// Nested as one value, a URL or a part of one is data, escapes and all.
	isValue := h.state.part == inValue || use.Slot == model.Raw && !use.Row().HoldsSyntax
	if v.Role != model.Data && (isValue || v.Role == model.WholeURL && h.state.part != inArgument) {
		h.Syntax = h.Syntax || !h.encoded && h.state.part != inValue && h.state.part != inArgument
		return
	}
	if isValue && v.Coding == model.URLEncoded && v.Origin != model.Constant {
		h.Syntax = !h.encoded // some piece of a URL, which may be nested too
		return
	}
	dialect := codec.GoSegment
	switch {
	case v.Coding == model.QueryEncoded:
		dialect = codec.GoQuery
	case v.Coding == model.URLEncoded && v.Role == model.Data:
		dialect = codec.RFC3986
	}
	h.implied = codec.Chain{codec.Escape(dialect)}
	if v.Role != model.Data {
		v.Value = model.FreeText.Value
	}
	if v.Role == model.WholePath || v.Role == model.WholeURL {
		v.Samples = []string{"a b"} // its slashes are not escaped
	}
	h.Syntax = h.Syntax || v.Role != model.Data && !h.encoded && h.Position != codec.Verbatim && h.state.part != inArgument
}
