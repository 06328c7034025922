package model

const fiberUnescapes = "github.com/gofiber/fiber.UnescapePath"

var (
	// chi and echo match against URL.RawPath when it is set and URL.Path when it is
	// not, so whether a parameter is decoded depends on the rest of the path.
	givesVarying = API{Gives: varyingParam}

	// Under the first two settings gin may read a + as a space, and the third stops it decoding.
	ginParam = givesParam.unless(
		"github.com/gin-gonic/gin.UseRawPath",
		"github.com/gin-gonic/gin.UseEscapedPath",
		"github.com/gin-gonic/gin.UnescapePathValues",
	)
	fiberParam = API{Gives: &Value{Value: anything, Origin: Request, Coding: PathEncoded}}.unless(fiberUnescapes)
)

// Libraries that receive requests. Those of fasthttp are with its client's.
var routers = library{
	"github.com/gin-gonic/gin": {
		"Context.Param Params.ByName Params.Get Param.Value": ginParam,

		"Context.Query Context.DefaultQuery Context.GetQuery":          givesParam,
		"Context.QueryArray Context.GetQueryArray":                     givesParam,
		"Context.QueryMap Context.GetQueryMap":                         givesParam,
		"Context.PostForm Context.DefaultPostForm Context.GetPostForm": givesParam,
		"Context.PostFormArray Context.GetPostFormArray":               givesParam,
		"Context.PostFormMap Context.GetPostFormMap":                   givesParam,

		"Context.GetHeader": givesHeader,
		"Context.Header":    methodHeader,
		"Context.Redirect":  redirects(2),
	},

	"github.com/labstack/echo": {
		"Context.Param Context.ParamOr Context.ParamValues": givesVarying,
		"PathValues.Get PathValues.GetOr PathParam":         givesVarying,

		"Context.QueryParam Context.QueryParamOr Context.QueryParams QueryParam":                givesParam,
		"Context.FormValue Context.FormValueOr Context.FormParams Context.FormValues FormValue": givesParam,

		"Context.QueryString": {Gives: encodedQuery},
		"Context.Redirect":    redirects(2),
	},

	"github.com/go-chi/chi": {"URLParam URLParamFromCtx Context.URLParam": givesVarying},

	"github.com/gorilla/mux": {
		"Vars":                    givesParam.unless("github.com/gorilla/mux.UseEncodedPath"),
		"Route.URL Route.URLPath": methodRaw,
	},

	"github.com/julienschmidt/httprouter": {"Params.ByName Param.Value": givesParam},

	// In fiber 3, Ctx and Req are interfaces, and Ctx.Redirect takes no argument.
	"github.com/gofiber/fiber": {
		"Ctx.Params Ctx.AllParams Req.Params Params": fiberParam,
		"Ctx.Path Req.Path":                          API{Gives: encodedPath}.unless(fiberUnescapes),
		"Ctx.OriginalURL Req.OriginalURL":            {Gives: encodedRoute},

		"Ctx.Query Ctx.Queries Ctx.FormValue Req.Query Req.Queries Req.FormValue Query": givesParam,

		"Ctx.Get Req.Get":          givesHeader,
		"Ctx.Set":                  methodHeader,
		"Ctx.Redirect Redirect.To": redirects(1),
	},
}
