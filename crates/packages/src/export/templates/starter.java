
// Judges run the class that is named as the file is. Reflection reaches even a private class.
public class {name} {{
    public static void main(java.lang.String[] arguments) throws java.lang.Throwable {{
        java.lang.Class<?> solution = java.lang.Class.forName("{main}");
        java.lang.reflect.Method main = solution.getMethod("main", java.lang.String[].class);
        main.setAccessible(true);
        try {{
            main.invoke(null, (java.lang.Object) arguments);
        }} catch (java.lang.reflect.InvocationTargetException wrapped) {{
            throw wrapped.getCause();
        }}
    }}
}}
