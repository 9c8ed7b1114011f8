int main(void) {
    unsigned var = 10;
    int var2 = var;
    {
        double var = 0.5;
        var2 += var;
    }
    return var2;
}
