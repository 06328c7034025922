package model

// thirdParty lists the libraries outside the standard one.
var thirdParty = []library{identifiers}

// Libraries whose identifiers print without any URL delimiter.
var identifiers = library{
	"github.com/google/uuid": {"UUID.String NewString": {Gives: Token}},
	"github.com/gofrs/uuid":  {"UUID.String": {Gives: Token}},
}
