//! Tells from a project's files how its app is started.

use std::path::Path;

use scout_platform::PYTHON;

use super::node_scripts;
use crate::project::decode;

/// Each has a file by which it is known, a word in that file, its name, its command and its port.
const FRAMEWORKS: [(&str, &str, &str, &str, u16); 9] = [
    (
        "manage.py",
        "django",
        "Django",
        "PYTHON manage.py runserver",
        8000,
    ),
    ("bin/rails", "", "Rails", "ruby bin/rails server", 3000),
    ("artisan", "", "Laravel", "php artisan serve", 8000),
    ("mix.exs", ":phoenix", "Phoenix", "mix phx.server", 4000),
    // On a Mac, AirPlay has Flask's usual port.
    (
        "app.py",
        "flask",
        "Flask",
        "PYTHON -m flask run --port 5001",
        5001,
    ),
    (
        "main.py",
        "fastapi",
        "FastAPI",
        "PYTHON -m uvicorn main:app",
        8000,
    ),
    (
        "app/main.py",
        "fastapi",
        "FastAPI",
        "PYTHON -m uvicorn app.main:app",
        8000,
    ),
    ("hugo.toml", "", "Hugo", "hugo server", 1313),
    (
        "Gemfile",
        "jekyll",
        "Jekyll",
        "bundle exec jekyll serve",
        4000,
    ),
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
    pub fn find(folder: &Path, repository: &Path) -> Option<Self> {
        framework(folder)
            .or_else(|| node_scripts::dev_server(folder, repository))
            .or_else(|| plain_files(folder))
    }
}

fn framework(folder: &Path) -> Option<DevServer> {
    let is_used = |file, word| read(folder, file).is_some_and(|text| text.contains(word));
    let mut frameworks = FRAMEWORKS.into_iter();
    let (_, _, name, command, port) = frameworks.find(|&(file, word, ..)| is_used(file, word))?;
    let mut interpreters = INTERPRETERS.into_iter();
    let own = interpreters.find(|(file, _)| folder.join(file).exists());
    let python = own.map_or(PYTHON, |(_, command)| command);
    Some(DevServer {
        name,
        command: command.replace("PYTHON", python),
        port,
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
        let server = DevServer::find(folder.path(), folder.path())?;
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
    fn python_is_the_projects_own_and_a_broken_manifest_is_passed_over() {
        let django = found(&[("manage.py", "django"), (".venv/bin/python", "")]);
        assert_eq!(
            django.unwrap(),
            "Django, .venv/bin/python manage.py runserver, 8000"
        );
        let plain = found(&[("package.json", "{"), ("index.html", "")]);
        assert!(plain.unwrap().starts_with("plain files"));
    }
}
