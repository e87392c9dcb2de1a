#include "view/render/programs.h"

#include "base/array.h"
#include "shader_sources.h"
#include "view/render/gl_state.h"

typedef struct recipe {
    const char *source;
    const char *variant;
} recipe;

static const recipe recipes[OD_PROGRAM_COUNT] = {
    [OD_SKY_PROGRAM] = {OD_SKY_GLSL, ""},
    [OD_GROUND_PROGRAM] = {OD_GROUND_GLSL, ""},
    [OD_GROUND_DISTANCE_PROGRAM] = {OD_GROUND_GLSL, "#define DISTANCE\n"},
    [OD_SOLID_PROGRAM] = {OD_SOLID_GLSL, ""},
    [OD_TEXTURED_PROGRAM] = {OD_SOLID_GLSL, "#define TEXTURED\n"},
    [OD_MIRRORED_PROGRAM] = {OD_SOLID_GLSL, "#define MIRRORED\n"},
    [OD_MIRRORED_TEXTURED_PROGRAM] = {OD_SOLID_GLSL, "#define MIRRORED\n#define TEXTURED\n"},
    [OD_SHADOW_PROGRAM] = {OD_SOLID_GLSL, "#define SHADOW\n"},
    [OD_DISTANCE_PROGRAM] = {OD_SOLID_GLSL, "#define DISTANCE\n"},
    [OD_MARKS_PROGRAM] = {OD_MARKS_GLSL, ""},
    [OD_LAYER_PROGRAM] = {OD_LAYER_GLSL, ""},
};

static void attach(GLuint program, GLenum stage, const recipe *wanted, bool lamps) {
    const char *parts[] = {
        "#version 330 core\n",
        stage == GL_VERTEX_SHADER ? "#define VERTEX\n" : "#define FRAGMENT\n",
        lamps ? "#define LAMPS\n" : "",
        wanted->variant,
        OD_COMMON_GLSL,
        OD_LIGHTING_GLSL,
        wanted->source,
    };
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, OD_COUNT_OF(parts), parts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static void explain_failure(GLuint program) {
    char log[512] = "";
    GLuint shaders[2];
    GLsizei count = 0;
    glGetAttachedShaders(program, OD_COUNT_OF(shaders), &count, shaders);
    for (int i = 0; i < count && !*log; i++) {
        glGetShaderInfoLog(shaders[i], sizeof log, NULL, log);
    }
    if (!*log) {
        glGetProgramInfoLog(program, sizeof log, NULL, log);
    }
    od_fail(OD_UNSUPPORTED, "the OpenGL driver refused a shader: %s", log);
}

static GLuint build(const recipe *wanted, bool lamps) {
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, wanted, lamps);
    attach(program, GL_FRAGMENT_SHADER, wanted, lamps);
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        explain_failure(program);
        glDeleteProgram(program);
        return 0;
    }
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "image"), OD_IMAGE_UNIT);
    glUniform1i(glGetUniformLocation(program, "shadow_maps"), OD_SHADOW_UNIT);
    return program;
}

GLuint od_programs_use(od_programs *programs, od_program program) {
    GLuint *name = &programs->names[programs->with_lamps][program];
    if (!*name) {
        *name = build(&recipes[program], programs->with_lamps);
    }
    glUseProgram(*name);
    return *name;
}

void od_programs_free(od_programs *programs) {
    for (int i = 0; i < OD_PROGRAM_COUNT; i++) {
        glDeleteProgram(programs->names[false][i]);
        glDeleteProgram(programs->names[true][i]);
    }
}
