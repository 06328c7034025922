package probe

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/gin-gonic/gin"
	"github.com/go-chi/chi/v5"
	fiber2 "github.com/gofiber/fiber/v2"
	fiber3 "github.com/gofiber/fiber/v3"
	"github.com/gorilla/mux"
	"github.com/julienschmidt/httprouter"
	echo4 "github.com/labstack/echo/v4"
	echo5 "github.com/labstack/echo/v5"

	"github.com/urllint/urllint/internal/model"
)

const (
	colonPattern = route + ":" + key
	bracePattern = route + "{" + key + "}"
)

var routers = []library{
	{
		path:     "github.com/gin-gonic/gin",
		settings: []string{"UseRawPath", "UseEscapedPath", "UnescapePathValues"},
		probes: []probe{
			{members: "Context.*", run: ginHandler(func(ctx *gin.Context) any { return ctx })},
			{members: "Params.*", run: ginHandler(func(ctx *gin.Context) any { return ctx.Params })},
			{members: "Param.*", run: ginHandler(func(ctx *gin.Context) any { return ctx.Params[0] })},
		},
	},
	{
		path:   "github.com/labstack/echo/v4",
		funcs:  funcs{"PathParam": echo4.PathParam[string], "QueryParam": echo4.QueryParam[string]},
		probes: []probe{{members: "*", run: runEcho4}},
	},
	{
		path:   "github.com/labstack/echo/v5",
		funcs:  funcs{"PathParam": echo5.PathParam[string], "QueryParam": echo5.QueryParam[string], "FormValue": echo5.FormValue[string]},
		probes: []probe{{members: "*", run: runEcho5}},
	},
	{
		path:  "github.com/go-chi/chi/v5",
		funcs: funcs{"URLParam": chi.URLParam, "URLParamFromCtx": chi.URLParamFromCtx},
		probes: []probe{
			{members: "URLParam", run: chiHandler(func(c *call, r *http.Request) { c.on(nil, r) })},
			{members: "URLParamFromCtx", run: chiHandler(func(c *call, r *http.Request) { c.on(nil, r.Context()) })},
			{members: "Context.*", run: chiHandler(func(c *call, r *http.Request) { c.on(chi.RouteContext(r.Context())) })},
		},
	},
	{
		path:     "github.com/gorilla/mux",
		funcs:    funcs{"Vars": mux.Vars},
		settings: []string{"UseEncodedPath"},
		probes:   []probe{{members: "Vars Route.*", run: runMux}},
	},
	{path: "github.com/julienschmidt/httprouter", probes: []probe{{members: "Params.* Param.*", run: runHTTPRouter}}},
	{
		path:     "github.com/gofiber/fiber/v2",
		settings: []string{"UnescapePath"},
		probes:   []probe{{members: "Ctx.*", run: runFiber2}},
	},
	{
		path:     "github.com/gofiber/fiber/v3",
		funcs:    funcs{"Params": fiber3.Params[string], "Query": fiber3.Query[string]},
		settings: []string{"UnescapePath"},
		probes: []probe{
			{members: "Ctx.*", run: fiber3Handler(func(c *call, ctx fiber3.Ctx) { c.on(ctx) })},
			{members: "Req.*", run: fiber3Handler(func(c *call, ctx fiber3.Ctx) { c.on(ctx.Req()) })},
			{members: "Redirect.*", run: fiber3Handler(func(c *call, ctx fiber3.Ctx) { c.on(ctx.Redirect()) })},
			{members: "Params Query", run: fiber3Handler(func(c *call, ctx fiber3.Ctx) { c.on(nil, ctx) })},
		},
	},
}

// The standard library's row for PathValue names chi, which fills it in its own way.
func TestPathValueVariesUnderChi(t *testing.T) {
	const name = "net/http.Request.PathValue"
	api := model.Lookup(name)
	if want := model.ImportPath("github.com/go-chi/chi/v5"); len(api.Unless) != 1 || api.Unless[0] != want {
		t.Errorf("Unless is %q, want only %s", api.Unless, want)
	}
	varying := *api.Gives
	varying.Coding = model.Varies
	base := call{t: t, row: row{API: api, name: name, member: "Request.PathValue"}, argument: noArgument}
	if err := checkGives(probe{run: chiHandler(func(c *call, r *http.Request) { c.on(r) })}, base, &varying); err != nil {
		t.Error(err)
	}
}

func ginHandler(receiver func(*gin.Context) any) func(*call) reading {
	return func(c *call) reading {
		gin.SetMode(gin.TestMode)
		router := gin.New()
		router.UseEscapedPath = c.setting == "UseEscapedPath"
		// UnescapePathValues has no effect on its own.
		router.UseRawPath = c.setting != ""
		router.UnescapePathValues = c.setting != "UnescapePathValues"
		router.POST(colonPattern, func(ctx *gin.Context) { c.on(receiver(ctx)) })
		return c.serve(router)
	}
}

func runEcho4(c *call) reading {
	router := echo4.New()
	router.POST(colonPattern, func(ctx echo4.Context) error {
		if c.isOf("Context") {
			c.on(ctx)
		} else {
			c.on(nil, ctx)
		}
		return nil
	})
	return c.serve(router)
}

func runEcho5(c *call) reading {
	router := echo5.New()
	router.POST(colonPattern, func(ctx *echo5.Context) error {
		switch {
		case c.isOf("Context"):
			c.on(ctx)
		case c.isOf("PathValues"):
			c.on(ctx.PathValues())
		default:
			c.on(nil, ctx)
		}
		return nil
	})
	return c.serve(router)
}

func chiHandler(handle func(*call, *http.Request)) func(*call) reading {
	return func(c *call) reading {
		router := chi.NewRouter()
		router.Post(bracePattern, func(_ http.ResponseWriter, r *http.Request) { handle(c, r) })
		return c.serve(router)
	}
}

func runMux(c *call) reading {
	router := mux.NewRouter()
	if c.setting != "" {
		router.UseEncodedPath()
	}
	registered := router.HandleFunc(bracePattern, func(_ http.ResponseWriter, r *http.Request) { c.on(nil, r) })
	if !c.isOf("Route") {
		return c.serve(router)
	}
	built := c.on(registered, []string{key, c.text}).(*url.URL)
	if c.err != nil {
		return reading{}
	}
	return reading{values: readURL(built.String())}
}

func runHTTPRouter(c *call) reading {
	router := httprouter.New()
	router.POST(colonPattern, func(_ http.ResponseWriter, _ *http.Request, params httprouter.Params) {
		if c.isOf("Params") {
			c.on(params)
		} else {
			c.on(params[0])
		}
	})
	return c.serve(router)
}

func runFiber2(c *call) reading {
	app := fiber2.New(fiber2.Config{UnescapePath: c.setting != "", Immutable: true})
	app.Post(colonPattern, func(ctx *fiber2.Ctx) error {
		c.on(ctx)
		return nil
	})
	return c.serveFast(app.Handler())
}

func fiber3Handler(handle func(*call, fiber3.Ctx)) func(*call) reading {
	return func(c *call) reading {
		app := fiber3.New(fiber3.Config{UnescapePath: c.setting != "", Immutable: true})
		app.Post(colonPattern, func(ctx fiber3.Ctx) error {
			handle(c, ctx)
			return nil
		})
		return c.serveFast(app.Handler())
	}
}
