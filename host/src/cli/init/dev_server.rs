//! Tells from a project's files how its app is started.

use std::path::Path;

use scout_platform::PYTHON;

use super::node_scripts::{self, BrokenManifest};
use crate::project::decode;

struct Framework {
    name: &'static str,
    /// A project uses the framework if this file holds `word`.
    file: &'static str,
    word: &'static str,
    command: &'static str,
    port: u16,
}

const FRAMEWORKS: [Framework; 9] = [
    Framework {
        name: "Django",
        file: "manage.py",
        word: "django",
        command: "PYTHON manage.py runserver",
        port: 8000,
    },
    Framework {
        name: "Rails",
        file: "bin/rails",
        word: "",
        command: "ruby bin/rails server",
        port: 3000,
    },
    Framework {
        name: "Laravel",
        file: "artisan",
        word: "",
        command: "php artisan serve",
        port: 8000,
    },
    Framework {
        name: "Phoenix",
        file: "mix.exs",
        word: ":phoenix",
        command: "mix phx.server",
        port: 4000,
    },
    Framework {
        name: "Flask",
        file: "app.py",
        word: "flask",
        command: "PYTHON -m flask run --port 5001",
        // On a Mac, AirPlay has Flask's usual port.
        port: 5001,
    },
    Framework {
        name: "FastAPI",
        file: "main.py",
        word: "fastapi",
        command: "PYTHON -m uvicorn main:app",
        port: 8000,
    },
    Framework {
        name: "FastAPI",
        file: "app/main.py",
        word: "fastapi",
        command: "PYTHON -m uvicorn app.main:app",
        port: 8000,
    },
    Framework {
        name: "Hugo",
        file: "hugo.toml",
        word: "",
        command: "hugo server",
        port: 1313,
    },
    Framework {
        name: "Jekyll",
        file: "Gemfile",
        word: "jekyll",
        command: "bundle exec jekyll serve",
        port: 4000,
    },
];

const INTERPRETERS: [(&str, &str); 6] = [
    ("uv.lock", "uv run python"),
    ("poetry.lock", "poetry run python"),
    (".venv/bin/python", ".venv/bin/python"),
    ("venv/bin/python", "venv/bin/python"),
    (".venv/Scripts/python.exe", r".venv\Scripts\python"),
    ("venv/Scripts/python.exe", r"venv\Scripts\python"),
];

pub struct DevServer {
    pub name: &'static str,
    pub command: String,
    pub port: u16,
}

impl DevServer {
    /// A server-side framework comes first, since its `package.json` only builds its scripts.
    pub fn find(folder: &Path, repository: &Path) -> Result<Option<Self>, BrokenManifest> {
        if let Some(server) = framework(folder) {
            return Ok(Some(server));
        }
        Ok(node_scripts::dev_server(folder, repository)?.or_else(|| plain_files(folder)))
    }
}

fn framework(folder: &Path) -> Option<DevServer> {
    let framework = FRAMEWORKS.iter().find(|framework| {
        read(folder, framework.file).is_some_and(|text| text.contains(framework.word))
    })?;
    let mut interpreters = INTERPRETERS.into_iter();
    let own = interpreters.find(|(file, _)| folder.join(file).exists());
    let python = own.map_or(PYTHON, |(_, command)| command);
    Some(DevServer {
        name: framework.name,
        command: framework.command.replace("PYTHON", python),
        port: framework.port,
    })
}

fn plain_files(folder: &Path) -> Option<DevServer> {
    let server = DevServer {
        name: "plain files",
        command: format!("{PYTHON} -m http.server 8000 --bind 127.0.0.1"),
        port: 8000,
    };
    folder.join("index.html").is_file().then_some(server)
}

/// Nothing for a file that is missing or is no text.
pub(super) fn read(folder: &Path, file: &str) -> Option<String> {
    let path = Some(folder.join(file)).filter(|path| path.is_file())?;
    decode(&std::fs::read(path).ok()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The name, the command and the port that these files give.
    fn found(files: &[(&str, &str)]) -> Option<String> {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        let server = DevServer::find(folder.path(), folder.path()).unwrap()?;
        Some(format!(
            "{}, {}, {}",
            server.name, server.command, server.port
        ))
    }

    fn with_script(script: &str, other: (&str, &str)) -> Option<String> {
        let manifest = serde_json::json!({ "scripts": { "dev": script } }).to_string();
        found(&[("package.json", &manifest), other])
    }

    #[test]
    fn a_script_gives_its_own_port_or_that_of_its_config_or_that_of_its_tool() {
        let nothing = ("notes.txt", "");
        let vite = "export default { preview: { port: 1 }, server: { proxy: {}, port: 5200 } }";
        for (script, other, expected) in [
            ("vite", nothing, "Vite, npm run dev, 5173"),
            ("vite", ("vite.config.ts", vite), "Vite, npm run dev, 5200"),
            (
                "vite --port=4100",
                ("vite.config.ts", vite),
                "Vite, npm run dev, 4100",
            ),
            (
                "tsc -p 1x && vite dev",
                ("yarn.lock", ""),
                "Vite, yarn run dev, 5173",
            ),
            (
                "next dev --turbopack",
                ("pnpm-lock.yaml", ""),
                "Next.js, pnpm run dev, 3000",
            ),
            ("next dev -p 3100", nothing, "Next.js, npm run dev, 3100"),
            (
                "PORT=3200 nuxt dev",
                ("bun.lock", ""),
                "Nuxt, bun run dev, 3200",
            ),
            ("astro dev", nothing, "Astro, npm run dev, 4321"),
            (
                "ng serve",
                ("angular.json", r#"{ "port": 4300 }"#),
                "Angular, npm run dev, 4300",
            ),
            (
                "react-scripts start",
                (".env", "PORT=3300\n"),
                "Create React App, npm run dev, 3300",
            ),
            (
                "node server.js",
                ("server.js", "listen(env.PORT ?? 4400)"),
                "Node.js, npm run dev, 4400",
            ),
            (
                "node app.mjs",
                ("app.mjs", "server.listen(Number(argv[2] ?? 4600), '::1')"),
                "Node.js, npm run dev, 4600",
            ),
            (
                "tsx watch src/a.ts",
                ("src/a.ts", "app.listen(4500)"),
                "Node.js, npm run dev, 4500",
            ),
        ] {
            assert_eq!(with_script(script, other).as_deref(), Some(expected));
        }
        assert_eq!(with_script("tsc --watch", nothing), None);
    }

    #[test]
    fn a_server_side_framework_comes_before_the_tools_for_its_scripts() {
        for (file, expected) in [
            (
                ("manage.py", "import django"),
                "Django, python3 manage.py runserver, 8000",
            ),
            (("bin/rails", ""), "Rails, ruby bin/rails server, 3000"),
            (("artisan", ""), "Laravel, php artisan serve, 8000"),
            (("app.py", "import json"), "Vite, npm run dev, 5173"),
        ] {
            assert_eq!(with_script("vite", file).as_deref(), Some(expected));
        }
    }

    #[test]
    fn python_is_the_projects_own() {
        let django = found(&[("manage.py", "django"), (".venv/bin/python", "")]);
        assert_eq!(
            django.unwrap(),
            "Django, .venv/bin/python manage.py runserver, 8000"
        );
    }

    #[test]
    fn without_a_script_a_page_is_served_as_it_is() {
        let plain = found(&[("package.json", "{}"), ("index.html", "")]);
        assert!(plain.unwrap().starts_with("plain files"));
    }
}
